// The page's figures in docs/performance.md. `npm run bench -- PHOTO` takes a 12-megapixel JPEG.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Browser, DESKTOP, PAGE, PROGRAM, Player, desktop, until } from "./player.js";

const LARGE = { viewport: { width: 1920, height: 1080 } };
const [photo, ...only] = process.argv.slice(2);

/** @param {number[]} values */
function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const [least, median, most] = [sorted[0], sorted[sorted.length >> 1], sorted[sorted.length - 1]].map((it) => it.toFixed(1));
  return `median ${median}, ${least} to ${most}`;
}

/** From navigation until the first tiles are drawn, each time with a new profile. */
async function launch() {
  /** @type {number[]} */
  const times = [];
  for (let run = 0; run < 7; run += 1) {
    await Browser.visit(DESKTOP, async (browser) => {
      // Otherwise the browser's own start would take the cores.
      await sleep(2000);
      await browser.context.addInitScript(() => {
        const listen = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage"));
        Object.defineProperty(Worker.prototype, "onmessage", {
          set(handler) {
            listen.set?.call(this, handler);
            this.addEventListener("message", () => requestAnimationFrame(() => setTimeout(() => (document.body.dataset.drawn ??= String(performance.now())))));
          },
        });
      });
      const { page } = await browser.open();
      times.push(Number(await until(() => page.getAttribute("body", "data-drawn"))));
    });
  }
  console.log(`ms to a playable board: ${spread(times)}`);
}

/** From choosing a photo of a sliding puzzle, which `SLIDESAW_TOY` names, until its position is on show. */
async function reading() {
  const toy = process.env.SLIDESAW_TOY ?? "";
  const position = execFileSync(PROGRAM, ["unscramble", toy], { encoding: "utf8" }).trim();
  for (let run = 0; run < 3; run += 1) {
    await Browser.visit(DESKTOP, async (browser) => {
      const player = await browser.open();
      await player.command("scrambled");
      await sleep(2000);
      const started = performance.now();
      await player.choose(() => player.press("Enter"), toy);
      await player.hears(position);
      console.log(`ms to read a photo of a puzzle: ${(performance.now() - started).toFixed(0)}`);
    });
  }
}

/** The main thread's busy time while `act` runs, and its longest task, by the thread's own clock. @param {Player} player @param {() => Promise<unknown>} act */
async function profile({ page }, act) {
  const session = await page.context().newCDPSession(page);
  /** @type {{name: string, tid: number, pid: number, tdur?: number, dur?: number, args: { name?: string, data?: { type?: string } }}[]} */
  const events = [];
  session.on("Tracing.dataCollected", ({ value }) => value.forEach((event) => events.push(/** @type {never} */ (event))));
  await session.send("Tracing.start", { categories: "toplevel,devtools.timeline" });
  await act();
  const ended = new Promise((resolve) => session.once("Tracing.tracingComplete", resolve));
  await session.send("Tracing.end");
  await ended;
  const threads = new Set(events.filter((it) => it.args?.name === "CrRendererMain").map((it) => `${it.pid} ${it.tid}`));
  const tasks = events.filter((it) => it.name.endsWith("RunTask") && threads.has(`${it.pid} ${it.tid}`));
  const own = tasks.map((task) => (task.tdur ?? 0) / 1000);
  const wall = tasks.reduce((most, task) => Math.max(most, (task.dur ?? 0) / 1000), 0);
  const isAnswer = (/** @type {(typeof events)[0]} */ it) => it.name === "FireAnimationFrame" || (it.name === "EventDispatch" && it.args?.data?.type === "keydown");
  const answers = events.filter(isAnswer).reduce((sum, it) => sum + (it.tdur ?? 0) / 1000, 0);
  return { answers, total: own.reduce((a, b) => a + b, 0), longest: own.reduce((a, b) => Math.max(a, b), 0), wall };
}

/** @param {Player} player */
async function openPhoto(player) {
  await player.choose(() => player.press("Control+o"), photo);
  await until(async () => /\.jpg/i.test(await player.page.title()));
  await until(async () => (await player.page.evaluate("host.lanes.saves === 0")) && (await player.stored("game.jsonl")).join().includes(".jpg"));
}

/** @param {Player} player @param {string} link */
async function cut(player, link) {
  await player.follow(link);
  await player.hears(/^Cutting/);
  await player.hears("Joined: 0%");
  await sleep(2000);
}

function panning() {
  return Browser.visit(LARGE, async (browser) => {
    const player = await browser.open("#jigsaw=1000&cut=die-cut&seed=1");
    await player.hears("Joined: 0%");
    const { mouse } = player.page;
    for (const zoom of [[], ["+", "+", "+"]]) {
      await player.press(...zoom);
      await sleep(4000);
      await mouse.move(900, 500);
      await mouse.down({ button: "middle" });
      const FRAMES = 60;
      const { total } = await profile(player, async () => {
        for (let frame = 1; frame <= FRAMES; frame += 1) {
          await mouse.move(900 + 400 * Math.sin(frame / 10), 500 + 250 * Math.sin(frame / 14));
          await player.page.evaluate(() => new Promise(requestAnimationFrame));
        }
      });
      await mouse.up({ button: "middle" });
      console.log(`ms of the page's own for a frame, panning 1,000 pieces ${zoom.length > 0 ? "zoomed in" : "all in sight"}: ${(total / FRAMES).toFixed(1)}`);
    }
  });
}

/** A key at every frame, round and round four cells. It fails if a move is lost. */
function racing() {
  return Browser.visit(DESKTOP, async (browser) => {
    const player = await browser.open();
    await player.command("speed solving");
    for (const side of [4, 20]) {
      const position = desktop("scramble", "--size", String(side), "--seed", "1").trim();
      await player.follow(`#board=${position}`);
      await player.hears(position);
      await sleep(3000);
      const gap = position.split(/[ /]/).indexOf("0");
      const [across, along] = [gap % side === 0 ? "ad" : "da", gap < side ? "ws" : "sw"];
      const KEYS = 240;
      const circle = async () => {
        for (let index = 0; index < KEYS; index += 1) {
          await player.page.keyboard.press([across[0], along[0], across[1], along[1]][index % 4]);
          await player.page.evaluate(() => new Promise(requestAnimationFrame));
        }
      };
      // The browser compiles what is run often a second time, and better.
      await circle();
      const { answers, total } = await profile(player, circle);
      await player.hears(position);
      console.log(`ms for a key and its frame, ${side}×${side}: ${(answers / KEYS).toFixed(1)}; ${(total / KEYS).toFixed(1)} with all else on the main thread`);
    }
  });
}

function pauses() {
  return Browser.visit(DESKTOP, async (browser) => {
    const player = await browser.open();
    await sleep(3000);
    /** @param {string} link */
    const solve = async (link) => {
      await player.follow(link);
      await sleep(1000);
      await player.press("F5");
      await player.page.waitForSelector("[aria-busy=true]", { state: "attached" });
    };
    /** @type {Record<string, () => Promise<unknown>>} */
    const tasks = {
      "solving a 4×4": () => solve("#size=4&seed=1"),
      "solving a 10×10": () => solve("#size=10&seed=1"),
      "decoding and saving the photo": () => openPhoto(player),
      "cutting 1,000 pieces": () => cut(player, "#jigsaw=1000&cut=die-cut&seed=1"),
      "cutting 5,000 pieces": () => cut(player, "#jigsaw=5000&cut=die-cut&seed=1"),
      "cutting 5,000 wooden pieces": () => cut(player, "#jigsaw=5000&cut=wooden&seed=1"),
      "reloading with those": async () => {
        await player.page.reload();
        await player.hears("Joined: 0%");
        await sleep(2000);
      },
      "solving those": () => solve(""),
    };
    for (const [name, task] of Object.entries(tasks)) {
      const { longest, wall } = await profile(player, task);
      console.log(`ms of the longest pause, ${name}: ${longest.toFixed(0)} (${wall.toFixed(0)} with waiting for a core)`);
    }
  });
}

/** Has a Worker say, with each report, for how long it has been at its order. */
const STOPWATCH = `{
  const [carry, post] = [carryOut, postMessage];
  let started = 0;
  carryOut = (...all) => ((started = performance.now()), carry(...all));
  self.postMessage = (report, parts) => post({ ...report, took: performance.now() - started }, parts);
}`;

/** The time that the solver's Worker takes over each position, and until the page has heard of it. */
function shortest() {
  return Browser.visit(DESKTOP, async (browser) => {
    await browser.context.addInitScript(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (/** @type {unknown} */ order) {
        const started = performance.now();
        this.addEventListener("message", ({ data }) => (document.body.dataset.took = `${data.took} ${performance.now() - started}`), { once: true });
        post.call(this, order);
      };
    });
    const player = new Player(await browser.context.newPage());
    player.page.on("worker", (worker) => void worker.evaluate(STOPWATCH).catch(() => undefined));
    await player.page.goto(PAGE);
    await player.hears(/\//);
    await player.command("numbers only");
    const positions = desktop("scramble", "--seed", "1", "--count", "41").trim().split("\n");
    /** @type {number[][]} */
    const page = [];
    for (const position of [positions[0], ...positions]) {
      await player.follow(`#board=${position}`);
      await player.hears(position);
      await sleep(300);
      await player.press("F5");
      await player.page.waitForSelector("[aria-busy=true]", { state: "attached" });
      page.push(String(await player.page.getAttribute("body", "data-took")).split(" ").map(Number));
      await player.press("Escape");
      await until(() => player.page.evaluate("host.files.exists('/tables/tiles')"));
    }
    // On both sides, the first search reads the tables.
    const answers = execFileSync("taskset", ["-c", "0", PROGRAM, "solve", "--json"], { input: positions.join("\n"), encoding: "utf8" });
    const native = answers.trim().split("\n").map((line) => 1000 * JSON.parse(line).seconds);
    const [own, heard] = [0, 1].map((column) => page.slice(2).map((times) => times[column]));
    const [ours, late, theirs] = [own, heard, native.slice(1)].map((times) => times.reduce((a, b) => a + b) / times.length);
    console.log(`ms for a shortest 4×4: ${ours.toFixed(1)} (${late.toFixed(1)} until the page has it), and ${theirs.toFixed(1)} on one core of the desktop`);
  });
}

/** The proportional set of the page's process. */
function memory() {
  return Browser.visit(LARGE, async (browser) => {
    const session = await /** @type {import("playwright-core").Browser} */ (browser.context.browser()).newBrowserCDPSession();
    const largest = async () => {
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      const sizeOf = (/** @type {number} */ id) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))?.[1]) * 1.024e-3;
      return Math.max(...processInfo.filter((it) => it.type === "renderer").map((it) => sizeOf(it.id)));
    };
    const empty = await largest();
    const player = await browser.open();
    await sleep(3000);
    const begun = await largest();
    await openPhoto(player);
    await cut(player, "#jigsaw=1000&cut=die-cut&seed=1");
    const cutUp = await largest();
    await sleep(25000);
    console.log(`MB in the page's process: empty tab ${empty.toFixed(0)}, first board ${begun.toFixed(0)}, photo in 1,000 pieces ${cutUp.toFixed(0)}, 25 s later ${(await largest()).toFixed(0)}`);
  });
}

for (const part of [launch, panning, racing, pauses, shortest, memory, ...(process.env.SLIDESAW_TOY ? [reading] : [])]) {
  if (only.length === 0 || only.includes(part.name)) await part();
}
