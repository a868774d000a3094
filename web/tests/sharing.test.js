// Puzzles are sent, and tables shared, between the page and the desktop.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Browser, DESKTOP, PAGE, PROGRAM, inRepository, until } from "./player.js";

/** @typedef {import("./player.js").Player} Player */

/**
 * Runs a program while `use` does, which gets its first line.
 * @param {string[]} command @param {Record<string, string>} settings
 * @param {(line: string, kill: () => Promise<unknown>) => Promise<void>} use
 */
async function running([program, ...words], settings, use) {
  const child = spawn(program, words, { env: { ...process.env, ...settings }, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const kill = () => (child.kill("SIGKILL"), ended);
  try {
    const [line] = await Promise.race([once(createInterface(child.stdout), "line"), ended.then(() => assert.fail(`${program} ended`))]);
    await use(line, kill);
  } finally {
    await kill();
  }
}

/** Where the first of four quarters has room for the others. */
const ROOMY = { x: 400, y: 290 };

/** Lays one of four quarters where it belongs beside the first. @param {Player} player @param {number} piece */
async function attach(player, piece) {
  const { mouse } = player.page;
  /** @typedef {{ x: number, y: number }} Point @param {Point} from @param {Point} to */
  const drag = async (from, to) => {
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 3 });
    await mouse.up();
  };
  let pieces = await player.findAtRest();
  if (Math.hypot(pieces[0].x - ROOMY.x, pieces[0].y - ROOMY.y) > 40) {
    await drag(pieces[0], ROOMY);
    pieces = await player.findAtRest();
  }
  const side = 1.1 * pieces[piece].side;
  await drag(pieces[piece], { x: pieces[0].x + (piece % 2) * side, y: pieces[0].y + (piece >> 1) * side });
}

/** @param {Browser} browser @param {string} link */
async function joinTable(browser, link) {
  const guest = await browser.open("", link);
  await guest.isTold(/^Your name/);
  await guest.answer("Ben");
  await guest.hears(/^Joined: /);
  // Pieces are found by their colours, which the box has too.
  await guest.command("show picture");
  return guest;
}

/** @param {Browser} browser */
async function jigsawOfQuarters(browser) {
  const player = await browser.open();
  await player.choose(() => player.press("Control+o"), await player.quarters());
  await until(async () => (await player.page.title()).startsWith("quarters"));
  await player.follow("#jigsaw=4&seed=1");
  await player.hears("Joined: 0%");
  await player.command("show picture");
  return player;
}

test("a guest in the browser finishes the jigsaw of a desktop host, which is killed on the way", () =>
  Browser.visit(DESKTOP, async (browser) => {
    const photo = join(browser.folder, "quarters.png");
    writeFileSync(photo, (await (await browser.open()).quarters()).buffer);
    await running(["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1000x800x24"], {}, async (display) => {
      const settings = {
        ...Object.fromEntries(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"].map((name) => [name, browser.folder])),
        DISPLAY: `:${display}`,
        WAYLAND_DISPLAY: "",
        SLIDESAW_ADDRESS: "127.0.0.1",
        SLIDESAW_PAGE: fileURLToPath(PAGE),
      };
      const hostHas = (/** @type {string} */ words) => spawnSync("grep", ["-rqF", words, join(browser.folder, "slidesaw/games")]).status === 0;
      await running([PROGRAM, photo, "--jigsaw", "4", "--seed", "1", "--together"], settings, async (link, kill) => {
        assert.match(link, /^http:\/\/127\.0\.0\.1:\d+\/#table=[\w-]{22}&key=[\w-]{22}$/);
        const guest = await joinTable(browser, link);
        await until(async () => hostHas(link));
        await attach(guest, 1);
        await guest.hears(/^Joined: 33%/);
        await kill();
        await guest.isTold(/Waiting for the host/);
        await running([PROGRAM, "--together"], settings, async (again) => {
          assert.equal(again, link);
          await guest.isTold("");
          await attach(guest, 2);
          await guest.hears(/^Joined: 6[67]%/);
          await attach(guest, 3);
          await guest.isTold("Solved!");
          await until(async () => hostHas('"finished":true'));
          assert.ok(hostHas('"name":"Ben","joins":3'));
        });
      });
    });
    // The guest has called while the host was away.
    browser.complaints = browser.complaints.filter((it) => !it.startsWith("WebSocket connection"));
  }));

test("a page that came from a relay offers to host there", () =>
  running([PROGRAM, "relay", "--listen", "127.0.0.1:0", "--page", fileURLToPath(PAGE)], {}, (relay) =>
    Browser.visit({ ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] }, async (browser) => {
      const host = await browser.open("", relay);
      await host.press("Control+2");
      await host.hears(/^Joined/);
      await host.command("play together");
      await host.isTold(/^The relay's address/);
      await host.answer("");
      await host.isTold("Play Together");
      await host.press("Enter");
      assert.ok((await until(() => host.page.evaluate(() => navigator.clipboard.readText()))).startsWith(relay));
    })));

test("a browser hosts through a relay, also from a hidden tab", () =>
  running([PROGRAM, "relay", "--listen", "127.0.0.1:0", "--page", fileURLToPath(PAGE)], {}, (relay) =>
    Browser.visit({ ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] }, async (browser) => {
      const host = await jigsawOfQuarters(browser);
      await host.command("play together");
      await host.isTold(/^The relay's address/);
      await host.answer(relay.replace("http://", ""));
      await host.isTold("Play Together");
      await host.press("Enter");
      const link = await until(() => host.page.evaluate(() => navigator.clipboard.readText()));
      await host.press("Escape");
      await attach(host, 1);
      await host.hears(/^Joined: 33%/);
      // A hidden tab gets no frames.
      await host.page.evaluate(() => {
        Object.defineProperty(document, "hidden", { value: true });
        window.requestAnimationFrame = () => 0;
        document.dispatchEvent(new Event("visibilitychange"));
      });
      const guest = await joinTable(browser, link);
      await attach(guest, 2);
      await host.hears(/^Joined: 6[67]%/);
      await guest.page.reload();
      await guest.hears(/^Joined: 6[67]%/);
      await guest.isTold("");
      await attach(guest, 3);
      await host.hears(/^Solved/);
    }),
  ));

test("a puzzle is sent as a page, which plays from the disk and goes on when opened again", () =>
  Browser.visit({ ...DESKTOP, offline: true }, async (browser) => {
    const sender = await jigsawOfQuarters(browser);
    await sender.command("send puzzle");
    await sender.isTold("Send Puzzle");
    const { name, buffer } = await sender.download(() => sender.answer("Under the oak"));
    assert.equal(name, "puzzle.html");
    assert.ok(!buffer.includes("Under the oak") && !buffer.includes("quarters.png"));
    await Browser.visit({ ...DESKTOP, offline: true }, async (other) => {
      const file = join(other.folder, name);
      writeFileSync(file, buffer);
      const player = await other.open("", pathToFileURL(file).href);
      await player.isTold(/A message waits at the win/);
      await player.command("show picture");
      await attach(player, 1);
      await until(async () => (await player.stored("game.jsonl")).join().includes('"progress":33'));
      await player.page.reload();
      await player.hears(/^Joined: 33%/);
      await player.press("F5");
      await player.isTold(/Under the oak/);
      await player.choose(() => player.press("Control+o"), inRepository("tests/samples/sent-1/jigsaw.slidesaw"));
      await player.hears(/^Joined: 36%/);
    });
  }));

test("a set-up of the lab is sent as a page, where its quiz is answered and its heuristic audited", () =>
  Browser.visit({ ...DESKTOP, offline: true }, async (browser) => {
    const teacher = await browser.open("#lab=1+2+3/4+5+6/0+7+8&heuristic=2*pattern-database&quiz=true");
    await teacher.hears("Solver Lab");
    await teacher.command("send puzzle");
    await teacher.isTold("Send Puzzle");
    const { name, buffer } = await teacher.download(() => teacher.answer("Which is next?"));
    await Browser.visit({ ...DESKTOP, offline: true }, async (other) => {
      const file = join(other.folder, name);
      writeFileSync(file, buffer);
      const student = await other.open("", pathToFileURL(file).href);
      await student.isTold(/Which is next\?/);
      await student.press(" ");
      await student.isTold(/Which node is taken next/);
      await student.press("1");
      await student.isTold(/^Right\. Node 2/);
      await student.command("audit");
      await student.isTold(/Not admissible/);
    });
  }));
