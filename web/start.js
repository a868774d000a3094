// Starts the game.

/** What the Rust calls. */
const host = (() => {
  const files = new Files();
  const locks = new Locks();
  const database = new Database(files, locks);
  const lanes = new Lanes(files, database, new Tables(files, database));
  return { files, locks, database, lanes, controls: new Controls(), page: new Services(files, database) };
})();

/** @returns {Promise<Message | undefined>} Why the game cannot run. */
async function start() {
  if (!window.WebAssembly) return "noWasm";
  // To send a puzzle in, and to read the one that was sent in it. A page cannot fetch itself from a disk.
  host.files.load("/slidesaw.html", entryOf([new Blob(["<!doctype html>\n", document.documentElement.outerHTML])]));
  const hasPuzzle = element("puzzle").hasChildNodes();
  element("puzzle").remove();
  const compiling = unpack("module").then((bytes) => WebAssembly.compile(bytes).finally(() => discard([bytes])));
  const loading = host.database.load().then(() => host.lanes.tables.load());
  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  // These are what Slint asks for. It gets this same context.
  const hasWebGl = canvas.getContext("webgl2", { stencil: true, antialias: false, alpha: false }) !== null;
  try {
    host.lanes.module = await compiling;
  } catch (error) {
    return error instanceof WebAssembly.CompileError ? "noWasm" : "damaged";
  }
  if (!hasWebGl) return "noWebGl";
  element("module").remove();
  await Promise.all([wasm_bindgen({ module_or_path: host.lanes.module }), loading]);
  mendDevicePixels();
  wasm_bindgen.start(takeLink(), hasPuzzle, COARSE_POINTER.matches, document.fullscreenEnabled === true);
  wasm_bindgen.setHidden(document.hidden);
  host.controls.listen();
  listenToKeys();
  listenToWheel();
  listenToFiles(host.page);
  listenToTab(host.database, host.lanes, host.page);
  canvas.focus();
  return undefined;
}

start().then(cover, (error) => {
  console.error(error);
  cover("damaged");
});
