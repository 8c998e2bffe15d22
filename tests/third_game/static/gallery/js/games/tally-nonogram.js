import { Gestures } from "../play/gestures.js";

export default class Tallies {
  constructor(play) {
    const released = ({ index }) => {
      if (index >= 0) play.move([[play.view[index] === "o" ? "clear" : "fill", ...play.board.place(index)]]);
    };
    new Gestures(play, { released });
  }
}
