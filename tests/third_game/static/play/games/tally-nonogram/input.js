import { Gestures } from "../../gestures.js";

export class Rules {
  constructor({ width, counts }) {
    this.width = width;
    this.solution = counts.map((count) => "o".repeat(count).padEnd(width, "-")).join("");
  }

  apply(view, [action, row, column]) {
    return [...view].with(row * this.width + column, action === "fill" ? "o" : "-").join("");
  }

  outcome(view) {
    return view === this.solution ? "won" : "playing";
  }
}

export class Input {
  constructor(play) {
    const released = ({ index }) => {
      if (index >= 0) play.move([[play.view[index] === "o" ? "clear" : "fill", ...play.board.place(index)]]);
    };
    new Gestures(play, { released });
  }
}
