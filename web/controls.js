// Unseen stand-ins for the controls on the canvas, which a screen reader can find and click.

/**
 * As `src/app/controls.rs` gives it.
 * @typedef {{role: string, label: string, value: string, description: string, checked: boolean | null,
 *   disabled: boolean, focused: boolean, place: number[]}} Control
 */

/** The list is made this long after the last change, and so not between quick moves. */
const QUIET_MILLISECONDS = 80;

/** @param {Element} element @param {Record<string, string>} attributes An empty one is removed. */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (!value) element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/** @param {HTMLElement} standIn @param {Control} control */
function dress(standIn, { role, label, value, description, checked, disabled, place: [left, top, width, height] }) {
  const content = role ? value : label;
  if (standIn.textContent !== content) standIn.textContent = content;
  setAttributes(standIn, {
    role,
    "aria-label": role && label,
    "aria-description": description,
    "aria-disabled": disabled ? "true" : "",
    [role === "checkbox" ? "aria-checked" : "aria-pressed"]: String(checked ?? ""),
    "aria-valuetext": role === "slider" ? value : "",
    style: `left:${left}px;top:${top}px;width:${width}px;height:${height}px`,
  });
}

class Controls {
  /** A stand-in lasts as long as its control, so that a reader keeps its place. @type {Map<string, HTMLElement>} */
  #standIns = new Map();
  #made = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  listen() {
    // Slint moves its focus and opens its lists without the game's knowledge.
    for (const type of ["keydown", "pointerup", "resize"]) addEventListener(type, () => this.noteChange(), true);
    element("controls").onclick = ({ target }) => {
      wasm_bindgen.activateControl([...this.#standIns.values()].indexOf(/** @type {HTMLElement} */ (target)));
      this.noteChange();
    };
  }

  noteChange() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => element("cover").hidden && this.#show(JSON.parse(wasm_bindgen.listControls() ?? "[]")), QUIET_MILLISECONDS);
  }

  /** @param {Control[]} controls */
  #show(controls) {
    const earlier = this.#standIns;
    this.#standIns = new Map();
    const standIns = controls.map((control) => {
      let key = `${control.role} ${control.label}`;
      while (this.#standIns.has(key)) key += "\n";
      const standIn = earlier.get(key) ?? Object.assign(document.createElement("div"), { id: `control-${this.#made++}` });
      this.#standIns.set(key, standIn);
      dress(standIn, control);
      return standIn;
    });
    for (const [key, standIn] of earlier) if (!this.#standIns.has(key)) standIn.remove();
    const all = element("controls");
    standIns.forEach((standIn, place) => all.children[place] === standIn || all.insertBefore(standIn, all.children[place] ?? null));
    const focused = controls.findIndex((control) => control.focused);
    setAttributes(element("canvas"), { "aria-activedescendant": standIns[focused]?.id ?? "" });
    // While a text is typed, the focus is on a field of Slint's own.
    if (document.activeElement instanceof HTMLInputElement) setAttributes(document.activeElement, { "aria-label": controls[focused]?.label ?? "" });
  }
}
