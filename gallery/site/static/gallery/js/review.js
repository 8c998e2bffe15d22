// The review above a replay: its timeline follows the stepper, and its moments open positions there.

const ADDRESS = /^#moment-(\d+)$/;

export class Review {
  /** `stepper` has `frames`, `turnTo(place)` and `open(moment)`. */
  constructor(stepper) {
    this.stepper = stepper;
    this.moments = JSON.parse(stepper.querySelector("#moments").textContent);
    this.timeline = stepper.querySelector("[data-timeline]");
    this.timeline?.addEventListener("click", (event) => this.#seek(event));
    for (const button of stepper.querySelectorAll("button[data-moment]")) {
      button.addEventListener("click", () => this.#open(Number(button.dataset.moment)));
    }
  }

  /** Open the moment that an address names, as after a reload or on coming back from a drill. */
  follow(hash) {
    this.#open(Number(ADDRESS.exec(hash)?.[1]));
  }

  /** The stepper now shows this frame, or this moment. */
  shown(frame) {
    const number = this.moments.indexOf(frame) + 1;
    this.timeline?.style.setProperty("--at", frame.at);
    for (const part of this.stepper.querySelectorAll("[data-moment]")) {
      const isIts = Number(part.dataset.moment) === number;
      if (part.matches("button")) part.ariaPressed = isIts;
      else part.hidden = !isIts;
    }
    const hash = number ? `#moment-${number}` : "";
    if (hash !== location.hash) history.replaceState(history.state, "", location.pathname + location.search + hash);
  }

  #open(number) {
    const moment = this.moments[number - 1];
    if (moment) this.stepper.open(moment);
  }

  #seek({ target, clientX }) {
    const mark = target.closest("span");
    if (mark) {
      this.#open(Number(mark.textContent));
      return;
    }
    const { left, width } = this.timeline.getBoundingClientRect();
    const at = ((clientX - left) / width) * this.timeline.dataset.timeline;
    this.stepper.turnTo(this.stepper.frames.findLastIndex((frame) => frame.at <= at));
  }
}
