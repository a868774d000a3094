"""Plays in the real window: a whole game, keys after menus and on a Russian layout, a paste, German, and sudden ends.

It reads the window from the accessibility bus, as a screen reader does, and uses the real pointer.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import pyatspi
from gi.repository import GLib

Found = TypeVar("Found")

# X's codes for the places of keys, which xdotool takes whatever the layout.
PLACE = {"w": 25, "s": 39, "h": 43, "n": 57, "c": 54, "v": 55, "control": 37}
# Slint can lose the keyboard after a choice from a submenu, but not after every one.
MENU_TRIES = 12


def xdotool(*arguments: object) -> str:
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, check=True, timeout=60, capture_output=True, text=True).stdout


def wait_for(what: str, look: Callable[[], Found | None]) -> Found:
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(GLib.GError, NotImplementedError):  # A control was replaced, or has no text yet.
            if found := look():
                return found
        time.sleep(0.2)
    sys.exit(f"never saw {what}")


def descendants(node: Any) -> Iterator[Any]:
    for child in node:
        if child is not None:
            yield child
            yield from descendants(child)


def named(pattern: str) -> list[Any]:
    """The game's controls whose whole name matches."""
    try:
        games = [app for app in pyatspi.Registry.getDesktop(0) if app and "slidesaw" in app.name]
        return [node for app in games for node in descendants(app) if re.fullmatch(pattern, node.name)]
    except Exception:  # A control vanished while it was being read.
        return []


def see(pattern: str) -> Any:
    return wait_for(pattern, lambda: named(pattern))[-1]


def click(window: str, pattern: str) -> None:
    box = wait_for(pattern, lambda: [node.queryComponent().getExtents(pyatspi.WINDOW_COORDS) for node in named(pattern)])[-1]
    xdotool("mousemove", "--window", window, box.x + box.width // 2, box.y + box.height // 2, "click", 1)
    time.sleep(0.5)


def typed_in(field: Any) -> str:
    # An empty field has no text interface, and AT-SPI remembers that after it has got one.
    field.clear_cache()
    return str(field.queryText().getText(0, -1))


def tiles_by_place() -> dict[str, str]:
    return wait_for("tiles", lambda: {tile.description: tile.name for tile in named(r"Tile \d+")})


def pick_file(path: Path) -> None:
    dialog = xdotool("search", "--sync", "--onlyvisible", "--class", "zenity").split()[-1]
    xdotool("windowactivate", "--sync", dialog, "sleep", 2, "key", "ctrl+l", "sleep", 1)
    xdotool("type", "--delay", 30, path)
    xdotool("sleep", 1, "key", "Return")


def moves() -> int:
    return int(wait_for("the moves", lambda: [node.name.split()[-1] for node in named(r"Moves: \d+")])[-1])


def slide_by_keys(up: object = "Up", down: object = "Down") -> None:
    """One of the two keys slides a tile on any board."""
    before = moves()
    xdotool("key", "--delay", 60, up, down)
    wait_for("the keys move a tile", lambda: moves() > before)


def control(letter: str) -> None:
    xdotool("keydown", PLACE["control"], "key", PLACE[letter], "keyup", PLACE["control"], "sleep", 0.5)


def play_a_game(window: str, photo: Path) -> None:
    see("Tile 15")
    click(window, "File")
    click(window, "Open Image…")
    pick_file(photo)
    wait_for("the photo's name", lambda: photo.name in xdotool("getwindowname", window))

    for item in ["Game", "Grid Size", "3×3"]:
        click(window, item)
    wait_for("a 3×3", lambda: len(tiles_by_place()) == 8)

    before = tiles_by_place()
    for tile in before.values():
        if tiles_by_place() == before:
            click(window, tile)
    see("Moves: [12]")
    slide_by_keys()
    own = tiles_by_place()

    click(window, "Game")
    click(window, "Auto Solve")
    print("The game ended with:", see("Solved.*").name)
    click(window, "Close")
    click(window, "Shelf")
    print("The shelf has it as:", see(re.escape(photo.name)).description)
    click(window, re.escape(photo.name))
    wait_for("the player's own position", lambda: tiles_by_place() == own)


def use_keys_after_submenus(window: str) -> None:
    choices = [["Game", "Grid Size", "5×5"], ["File", "Recent", "rose.jpg"]]
    for attempt in range(MENU_TRIES):
        for item in choices[attempt % 2]:
            click(window, item)
        see("Moves: 0")
        slide_by_keys()
    # Leaving a submenu without a choice.
    for item in ["Game", "Grid Size", "Game"]:
        click(window, item)
    slide_by_keys()


def search_for_no_command() -> None:
    """Only the real renderer draws the empty list."""
    xdotool("key", "F10", "sleep", 1, "type", "zzz")
    see("No command matches.")
    xdotool("sleep", 1, "key", "Escape", "sleep", 1)
    slide_by_keys()


def use_a_russian_layout() -> None:
    subprocess.run(["setxkbmap", "ru"], check=True)
    xdotool("sleep", 1, "key", "F10", "sleep", 1, "key", PLACE["h"])
    wait_for("a Cyrillic letter", lambda: "р" in map(typed_in, named("Search")))
    xdotool("key", "Escape", "sleep", 0.5)
    slide_by_keys(PLACE["w"], PLACE["s"])
    xdotool("key", PLACE["h"])
    see("Slide the yellow tile.*")
    copied = tiles_by_place()
    control("c")
    control("n")
    wait_for("a new game", lambda: tiles_by_place() != copied)
    control("v")
    wait_for("the copied position", lambda: tiles_by_place() == copied)


def paste_a_large_screenshot(window: str) -> None:
    """Beyond a megabyte, X hands the clipboard over in parts."""
    screenshot = Path.home() / "noise.png"
    subprocess.run(["convert", "-size", "900x600", "xc:", "+noise", "Random", "-depth", "8", screenshot], check=True)
    with subprocess.Popen(["xclip", "-quiet", "-selection", "clipboard", "-target", "image/png", screenshot]) as owner:
        try:
            time.sleep(1)
            control("v")
            wait_for("the pasted picture", lambda: "Pasted" in xdotool("getwindowname", window))
        finally:
            owner.kill()


def start_in_german(program: str) -> None:
    with subprocess.Popen(["env", "LANGUAGE=de_AT:en", program]) as game:
        try:
            see("Datei")
        finally:
            game.kill()


def start_without_fonts(program: str) -> None:
    no_fonts = Path.home() / "no-fonts.conf"
    no_fonts.write_text("<fontconfig/>")
    ended = subprocess.run(["env", f"FONTCONFIG_FILE={no_fonts}", program], timeout=60, capture_output=True, text=True)
    if ended.returncode != 1 or "no font was found" not in ended.stderr or "panicked" in ended.stderr:
        sys.exit(f"without fonts: {ended}")


def end_right_after_a_move(program: str, by_closing_the_display: bool) -> None:
    """The move is too young to have been saved in the usual way."""
    data = Path(tempfile.mkdtemp(dir=Path.home()))
    server = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1000x800x24"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as display:
        assert display.stdout
        own = {**os.environ, "DISPLAY": f":{display.stdout.readline().strip()}", "XDG_DATA_HOME": str(data)}
        with subprocess.Popen([program, "--board", "1 2 3/4 0 5/6 7 8"], env=own) as game:
            try:
                wait_for("the board", lambda: list(data.rglob("game.jsonl")))
                keys = "search --sync --onlyvisible --name Slidesaw windowfocus --sync sleep 1 key Up".split()
                subprocess.run(["xdotool", *keys], env=own, check=True, timeout=60)
                time.sleep(0.2)
                os.kill(display.pid if by_closing_the_display else game.pid, signal.SIGTERM)
                status = game.wait(60)
            finally:
                game.kill()
                display.terminate()
    if status != 0 or '"made":["U"]' not in next(data.rglob("game.jsonl")).read_text():
        sys.exit(f"a move was lost, or the status is {status}; the display closed: {by_closing_the_display}")


def main() -> None:
    # Debian's AT-SPI warns of a signal that it does not know, thousands of times.
    GLib.log_set_handler("dbind", GLib.LogLevelFlags.LEVEL_WARNING, lambda *_: None)
    photo = Path.home() / "rose.jpg"
    subprocess.run(["convert", "rose:", "-resize", "1400x920", photo], check=True)
    with subprocess.Popen([sys.argv[1]]) as game:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "Slidesaw").split()[0]
            play_a_game(window, photo)
            use_keys_after_submenus(window)
            search_for_no_command()
            use_a_russian_layout()
            paste_a_large_screenshot(window)
        finally:
            game.kill()
    start_in_german(sys.argv[1])
    start_without_fonts(sys.argv[1])
    for by_closing_the_display in (False, True):
        end_right_after_a_move(sys.argv[1], by_closing_the_display)


main()
