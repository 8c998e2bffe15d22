// A game's clock. It times the moves, and is set from the server's whenever that knows better.

const TICK_MILLISECONDS = 200;

export class Clock {
  #timer = null;
  #milliseconds = 0;
  #setAt = 0;

  constructor(face) {
    this.face = face;
  }

  get isRunning() {
    return this.#timer !== null;
  }

  /** By the date, since performance.now() may stand still while a phone sleeps. */
  get reading() {
    return this.#milliseconds + (this.isRunning ? Math.max(0, Date.now() - this.#setAt) : 0);
  }

  set(elapsed, running) {
    clearInterval(this.#timer);
    [this.#milliseconds, this.#setAt] = [elapsed, Date.now()];
    this.#timer = running ? setInterval(() => this.#show(this.reading), TICK_MILLISECONDS) : null;
    this.#show(elapsed);
  }

  start() {
    if (!this.isRunning) this.set(this.reading, true);
  }

  stop() {
    this.set(this.reading, false);
  }

  #show(milliseconds) {
    const seconds = Math.floor(milliseconds / 1000);
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    const padded = (number) => String(number).padStart(2, "0");
    this.face.textContent = `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
  }
}
