// <foothold-editor>: a drawing for any game, with its undo list. The server judges it, mends it,
// reads files, and makes a canvas for each game, size and set of colours.
//
// A drawing is { game, width, height, canvas }, and perhaps its `colours`, the cells that mending
// `changed` and a `note` on how it came about.

import { settings } from "../gallery/js/memory.js";
import { complaint, request } from "../gallery/js/requests.js";
import { Canvas } from "./canvas.js";
import { fileIn, save, shrunk } from "./files.js";
import { Mixer } from "./mixer.js";

const MOST_UNDOS_KEPT = 50;
const SHAPE = ["game", "width", "height", "colours"];
const RETRY_SECONDS = 5;

/** A larger drawing costs more to judge, so its verdict waits for a longer pause. */
const pauseFor = ({ canvas }) => 150 + canvas.length / 10;

class Editor extends HTMLElement {
  #drawing;
  #past = [];
  #future = [];
  /** The file that the drawing came from, while it can be read again in another way. */
  #file = null;
  /** The drawing that the last image gave, before anything was done to it. */
  #traced = null;
  /** What the last file put in the form's fields. */
  #credit = {};
  /** The title of an earlier link or visit, which a new picture must not inherit. */
  #oldTitle;
  #queue = Promise.resolve();
  #timer;

  connectedCallback() {
    if (this.canvas) return;
    this.form = this.closest("form");
    this.holder = this.querySelector("[data-canvas]");
    this.verdict = this.querySelector(".verdict");
    this.remark = this.querySelector("[data-remark]");
    this.mixer = new Mixer(this);
    this.#drawing = this.#adopt();
    this.addEventListener("click", ({ target }) => this.#clicked(target.closest("[data-command]")));
    this.addEventListener("keydown", (event) => this.#pressed(event));
    this.addEventListener("change", ({ target }) => this.#changed(target));
    this.form.addEventListener("input", ({ target }) => target.type === "text" && this.#inTurn(() => this.#keep()));
    this.#oldTitle = this.form.elements.title?.value;
    this.form.addEventListener("submit", () => {
      this.#oldTitle = this.form.elements.title?.value;
      this.#keep();
    });
    this.verdict.addEventListener("htmx:afterRequest", ({ detail }) => this.#judged(detail));
    if (this.querySelector("[data-file]")) this.#acceptDrops();
    // This may run before htmx has come to the verdict, which must hear of the drawing.
    htmx.process(this.verdict);
    this.#inTurn(() => this.#restore());
  }

  /** Each change waits for those before it, which may be waiting for the server. */
  #inTurn(change) {
    this.#queue = this.#queue.then(change).catch(reportError);
  }

  // Keeping the drawing

  /** It belongs to this entry of the history, so Back and a reload find it, each tab its own. */
  #keep() {
    const fields = [...this.form.querySelectorAll("input[type=text]")].map(({ name, value }) => [name, value]);
    const work = { drawing: this.#drawing, past: this.#past.slice(-MOST_UNDOS_KEPT), fields, credit: this.#credit, oldTitle: this.#oldTitle };
    if ("remember" in this.dataset) settings.keep("drawing", work);
    history.replaceState({ ...history.state, work }, "");
  }

  async #restore() {
    const own = history.state?.work;
    const work = own ?? ("remember" in this.dataset && settings.recall("drawing"));
    if (!work) return;
    // Until it is shown, it is one Undo away.
    this.#past = [...work.past, work.drawing];
    if (own || !("given" in this.dataset)) {
      for (const [name, value] of work.fields) this.form.elements[name].value = value;
      this.#credit = work.credit;
      this.#oldTitle = own ? work.oldTitle : this.form.elements.title?.value;
      if (await this.#step(this.#past, [])) return;
    }
    this.#enableUndo();
  }

  // Showing it

  /** Take over the canvas that the server has sent, and return its drawing. */
  #adopt() {
    const root = this.holder.firstElementChild;
    const old = this.canvas;
    this.canvas = new Canvas(root, (canvas) => this.#inTurn(() => this.#drawn(root, canvas)));
    if (old) this.canvas.follow(old);
    this.mixer.follow();
    const fields = [...root.querySelectorAll("input[name]")].map(({ name, value }) => [name, value]);
    return { ...Object.fromEntries(fields), changed: JSON.parse(root.dataset.changed), note: root.dataset.note };
  }

  #show(drawing) {
    const before = this.#drawing;
    this.#drawing = drawing;
    this.canvas.board.paint(drawing.canvas);
    this.canvas.board.only("changed", drawing.changed || []);
    this.form.elements.canvas.value = drawing.canvas;
    this.#showShape();
    this.#say(drawing.note);
    this.#enableUndo();
    this.#keep();
    if (!isSame(before, drawing)) this.#judgeIn(pauseFor(drawing));
  }

  /** A number that is being typed is left alone. */
  #showShape() {
    for (const control of this.querySelectorAll("[data-set]")) {
      if (!control.matches("input:focus")) control.value = this.#drawing[control.dataset.set];
    }
  }

  #enableUndo() {
    this.querySelector("[data-command=undo]").disabled = !this.#past.length;
    this.querySelector("[data-command=redo]").disabled = !this.#future.length;
  }

  #say(note = "") {
    this.remark.textContent = note;
    this.remark.classList.remove("trouble");
  }

  #complain(trouble) {
    this.#say(trouble);
    this.remark.classList.add("trouble");
    this.remark.scrollIntoView({ block: "nearest" });
  }

  #judgeIn(milliseconds) {
    clearTimeout(this.#timer);
    this.verdict.classList.add("stale");
    this.#timer = setTimeout(() => {
      this.verdict.classList.remove("stale");
      this.verdict.dispatchEvent(new Event("foothold:drawn"));
    }, milliseconds);
  }

  /** A verdict that failed to come is asked for again, unless asking cannot help. */
  #judged({ successful, xhr }) {
    if (successful) return;
    const header = Object.assign(document.createElement("header"), { textContent: complaint(xhr) });
    this.verdict.replaceChildren(header);
    const mayPass = !xhr.status || xhr.status === 429 || xhr.status > 500;
    if (mayPass) this.#judgeIn(1000 * (xhr.getResponseHeader("Retry-After") ?? RETRY_SECONDS));
  }

  // Changing it

  #change(drawing) {
    if (!isSame(drawing, this.#drawing)) {
      this.#past.push(this.#drawing);
      this.#future = [];
    }
    this.#show(drawing);
    if (drawing.note) this.remark.scrollIntoView({ block: "nearest" });
  }

  #drawn(root, canvas) {
    if (root === this.canvas.root) this.#change({ ...this.#drawing, canvas, changed: [], note: "" });
  }

  /** Have the server make a canvas. Resolves to its drawing, or says what went wrong. */
  async #ask(tool, values = {}) {
    const { holder } = this;
    // What has the focus there is about to be replaced.
    const hadFocus = [holder, this.verdict].some((part) => part.contains(document.activeElement));
    holder.ariaBusy = true;
    const xhr = await request("post", this.dataset[`${tool}Url`], { source: holder, target: holder, values });
    holder.ariaBusy = null;
    if (xhr.status === 200) {
      const drawing = this.#adopt();
      if (hadFocus) this.canvas.cursor.focus(0, { preventScroll: true });
      return drawing;
    }
    this.#complain(complaint(xhr));
    this.#showShape();
    return null;
  }

  async #changeBy(tool, values) {
    const drawing = await this.#ask(tool, values);
    if (drawing) this.#change(drawing);
    return drawing;
  }

  /** Undo or redo. Resolves to whether it could. */
  async #step(from, to) {
    const drawing = from.at(-1);
    if (!drawing) return false;
    if (!isSameShape(drawing, this.#drawing) && !(await this.#ask("canvas", { ...shapeOf(drawing), canvas: "" }))) return false;
    to.push(this.#drawing);
    this.#show(from.pop());
    return true;
  }

  #clicked(button) {
    if (button) this.#command(button.dataset.command, button.value);
  }

  #command(name, value) {
    const commands = {
      undo: () => this.#step(this.#past, this.#future),
      redo: () => this.#step(this.#future, this.#past),
      clear: () => {
        this.#dropOldTitle();
        this.#drawn(this.canvas.root, this.canvas.blank);
      },
      // A second click would replace the note of what the first had changed.
      mend: () => this.#drawing.changed?.length || this.#changeBy("mend"),
      add: () => this.#addColour(),
      mix: () => this.mixer.toggle(),
      recolour: () => this.#recolour(value),
      // A second press finds the mixer closed, and must not remove the next colour too.
      remove: () => this.mixer.isOpen && this.#recolour(""),
      download: () => this.#download(value),
    };
    if (name in commands) this.#inTurn(commands[name]);
  }

  async #addColour() {
    if (!(await this.#changeBy("canvas", { add_colour: true }))) return;
    this.canvas.choose([...this.holder.querySelectorAll("[data-brush][data-colour]")].at(-1));
    this.mixer.toggle(true);
  }

  /** With no new colour, the chosen one is removed. */
  async #recolour(colour) {
    const old = this.canvas.swatch?.value;
    if (!old || !(await this.#changeBy("canvas", { old_colour: old, new_colour: colour }))) return;
    this.canvas.choose(this.holder.querySelector(`[data-brush][value="${colour}"]`));
    if (!colour) this.mixer.toggle(false);
  }

  async #download(format) {
    const fields = new FormData(this.form);
    fields.set("format", format);
    const trouble = await save(this.dataset.downloadUrl, fields);
    if (trouble) this.#complain(trouble);
  }

  #pressed(event) {
    if (event.target.matches("[data-set], [data-option]") && event.key === "Enter") {
      // It would send the form.
      event.preventDefault();
      event.target.blur();
    } else if (event.key.toLowerCase() === "z" && this.holder.contains(event.target)) {
      event.preventDefault();
      this.#command(event.shiftKey ? "redo" : "undo");
    }
  }

  #changed(control) {
    if (control.matches("[data-file]")) {
      const [file] = control.files;
      if (file) this.#inTurn(() => this.#open(file));
      // So that choosing the same file again is a change too.
      control.value = "";
    } else if (control.type === "color") {
      this.#command("recolour", control.value);
    } else if (control.matches("[data-set], [data-option]")) {
      const { set } = control.dataset;
      if (!control.validity.valid) return this.#complain(`${control.ariaLabel}: ${control.validationMessage}`);
      this.#inTurn(() => (set ? this.#reshape(set, control.value) : this.#read()));
    }
  }

  async #reshape(key, value) {
    if (!value || value === this.#drawing[key]) return this.#showShape();
    if (key !== "game") return this.#changeBy("canvas", { [`new_${key}`]: value });
    const familyOf = (game) => this.querySelector(`[data-family][value="${game}"]`).dataset.family;
    const isVariant = familyOf(value) === familyOf(this.#drawing.game);
    if (isVariant && this.#drawing === this.#traced) {
      const most = this.querySelector("[data-option=most_colours]");
      most.value = this.#drawing.colours ? "1" : "";
      return this.#read({ game: value });
    }
    this.#offer(null);
    if (!isVariant) this.#dropOldTitle();
    // Going back to a game goes back to its last drawing. A variant takes the picture with it.
    const last = this.#past.slice(isVariant ? -1 : 0).findLast(({ game }) => game === value);
    return this.#changeBy("canvas", last ? { ...shapeOf(last), canvas: last.canvas } : { new_game: value });
  }

  // Files

  #acceptDrops() {
    const take = (event, transfer) => {
      const file = !event.target.matches("input[type=text], input[type=number]") && fileIn(transfer);
      if (!file) return;
      event.preventDefault();
      this.#inTurn(() => this.#open(file));
    };
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => take(event, event.dataTransfer));
    document.addEventListener("paste", (event) => take(event, event.clipboardData));
  }

  async #open(file) {
    this.holder.ariaBusy = true;
    this.#file = await shrunk(file);
    this.#traced = null;
    this.holder.ariaBusy = null;
    this.#offer(null);
    for (const control of this.querySelectorAll("[data-option]")) {
      Object.assign(control, control.type === "checkbox" ? { checked: false } : { value: control.defaultValue ?? "" });
    }
    const most = Number(this.dataset.mostBytes);
    if (this.#file.size > most) this.#complain(`${file.name} is over the limit of ${most >> 20} MB.`);
    else if (!(await this.#read())) this.#offer(file.type.startsWith("image/") ? "image" : "grid");
  }

  /** Read the file as the options now say. */
  async #read(more = {}) {
    const options = [...this.querySelectorAll("[data-option]")];
    const values = Object.fromEntries(options.map((one) => [one.dataset.option, one.type === "checkbox" ? one.checked : one.value]));
    const drawing = await this.#ask("open", { ...values, ...more, file: this.#file });
    if (!drawing) return false;
    const { dataset } = this.canvas.root;
    this.#dropOldTitle();
    this.#takeCredit(JSON.parse(dataset.credit));
    this.#traced = "image" in dataset ? drawing : null;
    if ("image" in dataset) {
      this.querySelector("[data-option=side]").value ||= Math.max(drawing.width, drawing.height);
      this.querySelector("[data-option=most_colours]").value = dataset.image;
      for (const option of this.querySelectorAll("[data-plain]")) option.hidden = Boolean(drawing.colours);
    }
    if ("assumed" in dataset) this.querySelector("[data-option=read_as]").value = drawing.game;
    this.#offer("image" in dataset ? "image" : ("assumed" in dataset || values.read_as) && "grid");
    this.#change(drawing);
    return true;
  }

  #offer(kind) {
    for (const options of this.querySelectorAll("[data-options]")) options.hidden = options.dataset.options !== kind;
  }

  #dropOldTitle() {
    const { title } = this.form.elements;
    if (title && title.value === this.#oldTitle) title.value = "";
    this.#oldTitle = undefined;
  }

  /** A file's credit goes with it. What was typed stays, unless the file says otherwise. */
  #takeCredit(credit) {
    for (const field of this.form.querySelectorAll("input[type=text]")) {
      if (field.name in credit || field.value === this.#credit[field.name]) field.value = credit[field.name]?.slice(0, field.maxLength) ?? "";
    }
    this.#credit = credit;
  }
}

const shapeOf = (drawing) => Object.fromEntries(SHAPE.map((key) => [key, drawing[key] ?? ""]));
const isSameShape = (one, other) => SHAPE.every((key) => one[key] === other[key]);
const isSame = (one, other) => isSameShape(one, other) && one.canvas === other.canvas;

customElements.define("foothold-editor", Editor);
