// @ts-nocheck
// A board's tools, which the browser remembers from game to game.

import { settings } from "../memory.js";

/** Keep the chosen tool in the play element's data-tool. One within data-passing is not remembered. */
export function offerTools(play) {
  const key = `tool:${play.dataset.game}`;
  const buttons = [...play.querySelectorAll("button[data-tool]")];
  const choose = (chosen) => {
    for (const button of buttons) button.ariaPressed = button === chosen;
    play.dataset.tool = chosen?.dataset.tool ?? "";
  };
  const lasting = buttons.filter((button) => !button.closest("[data-passing]"));
  choose(lasting.find((button) => button.dataset.tool === settings.recall(key)) ?? lasting[0] ?? buttons.find((button) => button.dataset.tool !== "pan"));
  for (const button of buttons) {
    button.addEventListener("click", () => {
      choose(button);
      if (lasting.includes(button)) settings.keep(key, button.dataset.tool);
    });
  }
}
