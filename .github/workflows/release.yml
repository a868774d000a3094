# On a tag, builds the packages, attaches them to a draft release, and publishes the page.
# In the repository's settings, Pages must come from Actions, and its environment must allow these tags.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  packages:
    strategy:
      matrix:
        include:
          # An older system, since a program needs the C library that it was built with, or a later one.
          - system: linux
            runner: ubuntu-22.04
            build: |
              cargo install --locked cargo-deb
              packaging/build-archive
              packaging/build-deb
          - system: windows
            runner: ubuntu-24.04
            build: |
              sudo apt-get update
              sudo apt-get install --yes gcc-mingw-w64-x86-64
              rustup target add x86_64-pc-windows-gnu
              packaging/build-windows
          - system: macos
            runner: macos-15
            build: packaging/build-macos
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: |
          rustup update stable
          rustup default stable
          rustup target add wasm32-unknown-unknown
      - run: ${{ matrix.build }}
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.system }}
          path: |
            target/packaging/*.tar.gz
            target/packaging/*.zip
            target/debian/*.deb
            target/web/slidesaw.html
          if-no-files-found: error

  release:
    needs: packages
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: package-*
      - run: >
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --notes "See CHANGELOG.md."
          package-*/packaging/* package-linux/debian/* package-linux/web/slidesaw.html
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: packages
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package-linux
      - run: mv web/slidesaw.html web/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web
      - id: deploy
        uses: actions/deploy-pages@v4
