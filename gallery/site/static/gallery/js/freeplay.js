// What two rule sets add to a game: Classic's odds, and Optimistic's word on whether to guess.

import { outbox } from "../../play/server.js";
import { clearOdds, showOdds } from "./odds.js";
import { request } from "./requests.js";

await customElements.whenDefined("foothold-play");
const play = document.querySelector("foothold-play");

/** A view without its flags, which prove nothing and so change no odds. */
const revealed = (view) => view.replaceAll("F", "H");
const position = () => revealed(play.querySelector("[data-state] > *").dataset.view);

function offerOdds(button) {
  const note = play.querySelector("[data-odds-note]");
  const dropIfStale = () => {
    const { view } = note.firstElementChild?.dataset ?? {};
    if (view && revealed(view) === position()) return;
    note.replaceChildren();
    clearOdds(play.board);
  };
  button.addEventListener("click", async () => {
    await outbox.deliver();
    if (note.querySelector("[data-odds]")) return;
    await request("post", button.dataset.oddsUrl, { source: note, target: note });
    const odds = note.querySelector("[data-odds]");
    if (!odds) return;
    showOdds(play.board, odds);
    dropIfStale();
  });
  play.addEventListener("foothold:answered", dropIfStale);
}

function keepOutlook(box) {
  let told = null;
  // The next click may come before the server's word, and must not trust the last one.
  const hideIfStale = () => {
    const said = revealed(box.firstElementChild?.dataset.view ?? "");
    box.classList.toggle("stale", said ? said !== revealed(play.view) : /[^HF]/.test(play.view));
  };
  const refresh = async () => {
    if (box.ariaBusy === "true") return;
    box.ariaBusy = true;
    // Moves may land while the answer is on its way.
    while (play.isPlaying && told !== position()) {
      told = position();
      const { status } = await request("get", box.dataset.outlookUrl, { source: box, target: box });
      if (status === 200) continue;
      // Saying nothing is better than calling a guess safe after it has ceased to be.
      box.replaceChildren();
      told = null;
      break;
    }
    box.ariaBusy = false;
  };
  box.addEventListener("htmx:afterSwap", hideIfStale);
  play.addEventListener("foothold:changed", hideIfStale);
  play.addEventListener("foothold:answered", refresh);
  refresh();
}

play.querySelectorAll("[data-odds-url]").forEach(offerOdds);
document.querySelectorAll("[data-outlook-url]").forEach(keepOutlook);
