// What the page does for the game: sound, the clipboard, files, downloads, and speaking to screen readers.

/** @typedef {(file?: string, text?: string) => void} PasteAnswer */

/** A download has begun well before this. */
const DOWNLOAD_MILLISECONDS = 60000;

/** @param {File} file */
function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}


class Services {
  #files;
  #database;
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {Map<number, AudioBuffer>} */
  #sounds = new Map();
  /** @type {((name?: string) => void) | undefined} */
  #whenChosen;
  /** What came with the last paste event. @type {Parameters<PasteAnswer> | undefined} */
  #pasted;
  /** @type {Map<string, string>} */
  #announced = new Map();

  /** @param {Files} files @param {Database} database */
  constructor(files, database) {
    this.#files = files;
    this.#database = database;
  }

  languages() {
    return [...navigator.languages];
  }

  address() {
    return location.href.split("#")[0];
  }

  isFromRelay() {
    const [loading] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return loading?.serverTiming?.some(({ name }) => name === "slidesaw-relay") === true;
  }

  /** @param {number} sound */
  hasSound(sound) {
    return this.#sounds.has(sound) || !window.AudioContext;
  }

  /** @param {number} sound @param {Float32Array<ArrayBuffer>} samples @param {number} sampleRate */
  keepSound(sound, samples, sampleRate) {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    this.#sounds.set(sound, buffer);
  }

  /** @param {number} sound */
  play(sound) {
    // A browser keeps silent until the player has done something, and would then play all at once.
    if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
    this.#audio ??= new AudioContext();
    if (this.#audio.state !== "running") this.#audio.resume().catch(() => undefined);
    const source = new AudioBufferSourceNode(this.#audio, { buffer: this.#sounds.get(sound) });
    source.connect(this.#audio.destination);
    source.start();
  }

  /** @param {string} text @param {(isTaken: boolean) => void} done */
  async copy(text, done) {
    try {
      await navigator.clipboard.writeText(text);
      done(true);
    } catch {
      // A page from http:// has only this way.
      let isTaken = false;
      const give = (/** @type {ClipboardEvent} */ event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
        event.stopPropagation();
        isTaken = true;
      };
      addEventListener("copy", give, true);
      document.execCommand("copy");
      removeEventListener("copy", give, true);
      done(isTaken);
    }
  }

  /** The keys bring the content with them, and need no permission. @param {DataTransfer} content */
  takePasted(content) {
    const [file] = content.files;
    this.#pasted = file ? [this.give(file)] : [undefined, content.getData("text/plain")];
    wasm_bindgen.paste();
  }

  /** It answers with nothing if the browser refuses. @param {PasteAnswer} done */
  async paste(done) {
    const pasted = this.#pasted ?? (await this.#readClipboard().catch(() => []));
    this.#pasted = undefined;
    done(...pasted);
  }

  /** @returns {Promise<Parameters<PasteAnswer>>} */
  async #readClipboard() {
    const [item] = await navigator.clipboard.read();
    const type = item?.types.find((type) => type.startsWith("image/"));
    if (type) return [this.give(new File([await item.getType(type)], "pasted"))];
    return [undefined, item?.types.includes("text/plain") ? await (await item.getType("text/plain")).text() : ""];
  }

  /** @param {string[]} extensions @param {(name?: string) => void} done */
  chooseFile(extensions, done) {
    const chooser = /** @type {HTMLInputElement} */ (element("chooser"));
    // A phone greys out a type that it does not know. Android has the camera only beside one such.
    const pictures = ["image/*", "android/allowCamera", ...extensions.map((extension) => `.${extension}`)];
    chooser.accept = extensions.includes("jpg") ? pictures.join() : "";
    this.takeChosen(undefined);
    this.#whenChosen = done;
    chooser.click();
  }

  /** @param {File | undefined} file `undefined` if the chooser has closed without one. */
  takeChosen(file) {
    const done = this.#whenChosen;
    this.#whenChosen = undefined;
    const name = file && this.give(file);
    if (done) done(name);
    else if (name) wasm_bindgen.openFile(name);
  }

  /**
   * Answers with the path of a new file, or else with a word for what went wrong.
   * @param {string} address @param {number} seconds @param {number} mostBytes @param {() => boolean} isWanted
   * @param {(outcome: string, status: number, wait?: number) => void} done
   */
  async fetch(address, seconds, mostBytes, isWanted, done) {
    const signal = AbortSignal.timeout(1000 * seconds);
    try {
      const response = await fetch(address, { signal, credentials: "omit", referrerPolicy: "no-referrer" });
      if (!response.ok) return done("refused", response.status, Number(response.headers.get("Retry-After")) || undefined);
      const reader = /** @type {ReadableStream<Bytes>} */ (response.body).getReader();
      const parts = [];
      let length = 0;
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        parts.push(part.value);
        length += part.value.length;
        if (length > mostBytes || !isWanted()) return await reader.cancel().then(() => done("large", 0));
      }
      const path = `/downloads/${newVersion()}`;
      this.#files.load(path, entryOf([new Blob(parts)]));
      done(path, response.status);
    } catch {
      done(signal.aborted ? "slow" : "offline", 0);
    }
  }

  /** @param {string} address */
  connect(address) {
    return new Connection(address);
  }

  /** When the key or the pointer that is being handled was used, on the clock of `performance.now`. */
  inputTime() {
    return window.event instanceof UIEvent ? window.event.timeStamp : undefined;
  }

  prefersStillness() {
    return matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /** Lets the game read a file of the player's, and returns its path. @param {File} file */
  give(file) {
    const name = file.name.replaceAll("/", "_") || "picture";
    this.#files.load(name, entryOf([file]));
    return name;
  }

  /** @param {string} part @param {string} text */
  announce(part, text) {
    if (this.#announced.get(part) === text) return;
    this.#announced.set(part, text);
    if (part === "title") document.title = text;
    else if (part === "language") document.documentElement.lang = text;
    else if (part === "busy") element("state").setAttribute("aria-busy", text);
    else element(part).textContent = text;
  }

  toggleFullScreen() {
    const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    change.catch(() => undefined);
  }

  async offerLicences() {
    download(new File([await unpack("licences")], "slidesaw-licences.txt"));
  }

  /** @param {string} message */
  crash(message) {
    console.error(message);
    this.#database.stop();
    cover("crashed");
  }
}
