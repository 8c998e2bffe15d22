// Shows the server's time for a game, and keeps it moving between answers.

const TICK_MILLISECONDS = 200;

export class Clock {
  #timer = null;

  constructor(face) {
    this.face = face;
  }

  set(elapsed, running) {
    this.stop();
    const began = performance.now() - elapsed;
    this.#show(elapsed);
    if (running) this.#timer = setInterval(() => this.#show(performance.now() - began), TICK_MILLISECONDS);
  }

  start() {
    if (this.#timer === null) this.set(0, true);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = null;
  }

  #show(milliseconds) {
    const seconds = Math.floor(milliseconds / 1000);
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    const padded = (number) => String(number).padStart(2, "0");
    this.face.textContent = `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
  }
}
