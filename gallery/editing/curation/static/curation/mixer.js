// The panel in which the chosen colour of a drawing is changed.

export class Mixer {
  /** @param {HTMLElement} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {HTMLElement | null} */
    this.panel = editor.querySelector("[data-mixer]");
    editor.addEventListener("foothold:brush", () => this.follow());
  }

  get isOpen() {
    return this.panel?.hidden === false;
  }

  /** @param {boolean} [isOpen] */
  toggle(isOpen = !this.isOpen) {
    if (!this.panel) return;
    const hadFocus = this.panel.contains(document.activeElement);
    this.panel.hidden = !isOpen;
    this.follow();
    if (isOpen) this.panel.scrollIntoView({ block: "nearest" });
    else if (hadFocus) this.#opener?.focus();
  }

  /** Show the chosen colour, or close if the brush has none. */
  follow() {
    const { panel } = this;
    if (!panel) return;
    /** @type {HTMLButtonElement | null} */
    const swatch = this.editor.querySelector("[data-brush][data-colour][aria-pressed=true]");
    if (!swatch) panel.hidden = true;
    if (this.#opener) Object.assign(this.#opener, { disabled: !swatch, ariaExpanded: !panel.hidden });
    if (!swatch) return;
    panel.querySelector("[data-mixed]")?.replaceChildren(swatch.title.toLowerCase());
    for (const input of panel.querySelectorAll("input")) input.value = swatch.value;
    for (const button of panel.querySelectorAll("button")) if (button.value) button.ariaPressed = String(button.value === swatch.value);
  }

  /** @returns {HTMLButtonElement | null} */
  get #opener() {
    return this.editor.querySelector("[data-canvas] [data-command=mix]");
  }
}
