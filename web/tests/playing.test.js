// The page is the game that the desktop has.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Browser, DESKTOP, PAGE, QUARTERS, desktop, inRepository, until } from "./player.js";

test("the walk: Open Image, Grid Size, clicking tiles, Auto Solve and the win", () =>
  Browser.visit({ ...DESKTOP, offline: true }, async (browser) => {
    const player = await browser.open();
    const { page } = player;
    assert.equal((await player.state()).split(/[ /]/).length, 16);
    await player.choose(() => player.press("Control+o"), await player.quarters());
    await until(async () => (await page.title()) === "quarters.png – Slidesaw");
    await player.command("grid size 3");
    await player.hears(/^\d \d \d\//);

    await player.follow("#board=1+2/0+3");
    await player.hears("1 2/0 3");
    const [, , third] = await player.findAtRest(QUARTERS.slice(0, 3));
    await page.mouse.click(third.x, third.y);
    await player.hears(/^Solved · 1 move/);
    await player.isTold("Solved!");

    await player.follow("#board=8+6+7/2+5+4/3+0+1");
    await player.hears("8 6 7/2 5 4/3 0 1");
    await player.press("F5");
    await player.hears(/\/.* \d$/);
    await player.hears(/^Solved · 31 moves/);
    await player.isTold("Solved by the computer");
  }));

test("a jigsaw is put together by mouse, with sound", () =>
  Browser.visit(DESKTOP, async (browser) => {
    await browser.context.addInitScript(() => {
      AudioBufferSourceNode.prototype.start = function () {
        document.body.dataset.loudest = String(this.buffer?.getChannelData(0).reduce((a, b) => Math.max(a, b)));
      };
    });
    const player = await browser.open();
    const { mouse } = player.page;
    await player.choose(() => player.press("Control+o"), await player.quarters());
    await until(async () => (await player.page.title()).startsWith("quarters"));
    await player.follow("#jigsaw=4&seed=1");
    await player.hears("Joined: 0%");
    // Pieces are found by their colours, which the box has too.
    await player.command("show picture");
    for (const piece of [1, 2, 3]) {
      const pieces = await player.findAtRest();
      await mouse.move(pieces[piece].x, pieces[piece].y);
      await mouse.down();
      const side = 1.04 * pieces[piece].side;
      await mouse.move(pieces[0].x + (piece % 2) * side, pieces[0].y + (piece >> 1) * side, { steps: 3 });
      await mouse.up();
      await player.hears([/^Joined: 33%/, /^Joined: 6[67]%/, /^Solved · 4 pieces/][piece - 1]);
    }
    assert.ok(Number(await player.page.evaluate(() => document.body.dataset.loudest)) > 0.05);
  }));

test("seeds give the desktop's boards and cuts, and the solver its shortest ways", () =>
  Browser.visit(DESKTOP, async (browser) => {
    const player = await browser.open("#size=5&seed=77");
    await player.hears(desktop("scramble", "--size", "5", "--seed", "77").trim());
    await player.follow("#size=50x7&seed=18446744073709551615");
    await player.hears(desktop("scramble", "--size", "50x7", "--seed", "18446744073709551615").trim());

    for (const [pieces, style] of [["48", "grid"], ["1000", "die-cut"], ["300", "honeycomb"], ["1000", "wooden"]]) {
      await player.follow("#size=3&seed=1");
      await player.hears(/\//);
      await player.follow(`#jigsaw=${pieces}&cut=${style}&seed=9000000000`);
      await player.hears("Joined: 0%");
      await player.command("export cut");
      const file = await player.download(() => player.answer("800"));
      const svg = desktop("cut", "--pieces", pieces, "--cut", style, "--seed", "9000000000", "--millimetres", "800x600");
      assert.ok(file.buffer.toString() === svg, `${style} differs`);
    }

    await player.follow("#size=4&seed=2");
    const position = await player.hears(desktop("scramble", "--seed", "2").trim());
    await player.press("F5");
    await until(() => player.page.evaluate(() => document.querySelector("[aria-busy=true]") !== null));
    await player.press("End");
    await player.hears(/^Solved/);
    await until(async () => (await player.stored("records.jsonl")).join().includes('"par"'));
    const hasTables = () => player.page.evaluate("host.files.exists('/tables/tiles')");
    await until(hasTables);
    await player.follow("#size=4&seed=2");
    await player.hears(position);
    await player.press("F5");
    await player.hears(new RegExp(`^Solved · ${parseInt(desktop("solve", "--optimal", position))} moves`));
  }));

test("pictures of every format come by chooser, drop and paste, in their own colours", () =>
  Browser.visit({ ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] }, async (browser) => {
    const player = await browser.open("#board=1+2/0+3");
    const { page } = player;
    const folder = inRepository("crates/picture/samples");
    for (const name of readdirSync(folder)) {
      await player.choose(() => player.press("Control+o"), `${folder}/${name}`);
      await until(async () => (await page.title()).startsWith(name));
    }

    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><text y="4" font-size="6" fill="rgb(${QUARTERS[0]})">H</text></svg>`;
    const dropped = await page.evaluateHandle((svg) => {
      const content = new DataTransfer();
      content.items.add(new File([svg], "letter.svg"));
      return content;
    }, svg);
    await page.dispatchEvent("canvas", "drop", { dataTransfer: dropped });
    await player.findAtRest(QUARTERS.slice(0, 1));

    await page.evaluate(async (picture) => {
      const blob = await (await fetch(`data:image/png;base64,${picture}`)).blob();
      await navigator.clipboard.write([new ClipboardItem({ "image/png": blob })]);
    }, (await player.quarters()).buffer.toString("base64"));
    await player.press("Control+v");
    await until(async () => (await page.title()).startsWith("Pasted"));
    await player.findAtRest(QUARTERS.slice(0, 3));

    await player.choose(() => player.press("Control+o"), { name: "notes.jpg", mimeType: "", buffer: Buffer.from("words") });
    await player.isTold(/^Cannot open “notes.jpg”.*not a picture/s);
  }));

test("the lab and the reader of scrambled pictures run in Workers", () =>
  Browser.visit(DESKTOP, async (browser) => {
    const player = await browser.open();
    await player.press("Control+3");
    await player.hears("Solver Lab");
    await player.press(" ");
    await until(() => player.page.evaluate(() => document.querySelector("[aria-busy=true]") !== null));
    await player.press("Escape", "Control+1");
    const before = await player.hears(/\//);
    await player.command("scrambled");
    await player.choose(() => player.press("Enter"), inRepository("tests/samples/scrambled.png"));
    await until(async () => {
      await player.press("Enter");
      return (await player.page.title()).startsWith("scrambled");
    });
    assert.notEqual(await player.hears(/\//), before);
  }));

test("it works from a plain host under any path, in the browser's language", async () => {
  /** @type {(string | undefined)[]} */
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.end(readFileSync(fileURLToPath(PAGE)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  try {
    await Browser.visit({ ...DESKTOP, locale: "de-AT" }, async (browser) => {
      const player = await browser.open("#size=99", `http://127.0.0.1:${port}/a/b`);
      await player.isTold(/^Der Link lässt sich nicht öffnen.*„99“/);
      assert.equal(await player.page.getAttribute("html", "lang"), "de");
    });
    assert.deepEqual(asked, ["/a/b"]);
  } finally {
    server.close();
  }
});

test("without WebGL or WebAssembly it says so", async () => {
  for (const [flag, words] of [["--disable-3d-apis", /needs WebGL/], ["--js-flags=--jitless", /needs WebAssembly/]]) {
    const browser = await Browser.launch(DESKTOP, [String(flag)]);
    try {
      const page = await browser.context.newPage();
      await page.goto(PAGE);
      await page.getByText(words).waitFor();
    } finally {
      await browser.close();
    }
  }
});

test("a collection is asked for only once it is opened, and its picture is played", () =>
  Browser.visit(DESKTOP, async (browser) => {
    const player = await browser.open();
    const facts = { LicenseShortName: { value: "CC0" }, Categories: { value: "Paintings of gardens" } };
    const info = { width: 600, height: 600, mime: "image/png", thumburl: "https://upload.wikimedia.org/a.png", descriptionurl: "", extmetadata: facts };
    const json = { batchcomplete: true, query: { pages: [{ title: "File:Four quarters.png", imageinfo: [info] }] } };
    const [headers, body] = [{ "Access-Control-Allow-Origin": "*" }, (await player.quarters()).buffer];
    await browser.context.route(/^https:/, (route) => route.fulfill(route.request().url() === info.thumburl ? { headers, body } : { headers, json }));
    await player.press("Control+0");
    await player.isTold(/^Daily Puzzle/);
    await player.press("End");
    await player.isTold(/^Paintings Wikimedia Commons/);
    assert.deepEqual(browser.complaints, []);
    await player.press("Enter");
    await until(async () => browser.complaints.includes(info.thumburl));
    await player.press("ArrowRight", "Enter");
    await until(async () => (await player.page.title()).startsWith("Four quarters"));
    await until(async () => (await player.stored("game.jsonl")).join().includes('"licence":"CC0"'));
    assert.ok(browser.complaints.splice(0).every((address) => /^https:\/\/\w+\.wikimedia\.org\//.test(address)));
  }));

test("a speed solve has the times of its keys, however late the page takes them", () =>
  Browser.visit(DESKTOP, async (browser) => {
    const player = await browser.open();
    await player.command("speed solving");
    await player.follow("#board=1+2+3/4+5+6/0+7+8");
    await player.hears("1 2 3/4 5 6/0 7 8");
    const session = await player.page.context().newCDPSession(player.page);
    const first = Date.now() / 1000;
    await new Promise((resolve) => setTimeout(resolve, 600));
    for (const timestamp of [first, first + 0.2505]) {
      for (const type of /** @type {const} */ (["keyDown", "keyUp"])) await session.send("Input.dispatchKeyEvent", { type, key: "a", code: "KeyA", timestamp });
      await player.frames();
    }
    await player.isTold(/Result: 0\.2(49|5[012])/);
  }));

test("a screen reader finds the controls, follows the focus, and plays by clicking them", () =>
  Browser.visit(DESKTOP, async (browser) => {
    const player = await browser.open("#board=1+2/0+3");
    const { page } = player;
    const focused = () => page.evaluate(() => document.activeElement?.ariaActiveDescendantElement?.ariaLabel ?? document.activeElement?.ariaLabel);
    const button = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true });
    await player.hears("1 2/0 3");
    await player.press("Tab");
    await until(async () => (await focused()) === "Pictures");
    assert.equal(await page.locator("#controls [aria-label=Moves]").count(), 0, "a figure's name is not told twice");
    await button("Show Numbers").dispatchEvent("click");
    await until(async () => (await button("Show Numbers").getAttribute("aria-pressed")) === "true");

    await player.command("enter position");
    await until(async () => /^Position/.test((await focused()) ?? ""));
    assert.equal(await button("Tile 3").count(), 0, "a dialog hides what is behind it");
    await button("Cancel").dispatchEvent("click");

    await page.locator("#controls").getByText("Help", { exact: true }).dispatchEvent("click");
    await page.locator("#controls").getByText("About", { exact: true }).dispatchEvent("click");
    await player.isTold(/Slidesaw/);
    await player.press("Escape");

    assert.equal(await button("Tile 3").getAttribute("aria-description"), "row 2, column 2");
    await button("Tile 3").dispatchEvent("click");
    await player.hears(/^Solved · 1 move/);
  }));
