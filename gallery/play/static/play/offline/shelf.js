// The offline page: the puzzle whose address could not be reached, or else all that the device holds.

import { counted } from "../narrator.js";
import { outbox, site } from "../server.js";
import { part, parts } from "../state.js";
import { show } from "../theatre.js";
import * as stock from "./stock.js";

const shelf = part(document, "[data-shelf]");
// The service worker shows this page in the place of another.
const isCutOff = location.pathname !== site.offlineUrl || !navigator.onLine;

const goAt = (/** @type {Sheet} */ sheet) => outbox.goes.findLast((go) => go.subject === sheet.subject);

/**
 * @param {Sheet} sheet Where it leads.
 * @param {string} name
 * @param {string} note
 * @param {string} [way] The run that its button removes.
 */
function offer(sheet, name, note, way) {
  const template = /** @type {HTMLTemplateElement} */ (part(shelf, "template"));
  const item = /** @type {HTMLElement} */ (part(template.content, "li").cloneNode(true));
  const [link, button] = [part(item, "a"), part(item, "button")];
  part(link, "strong").textContent = name;
  part(link, "span").textContent = note;
  link.setAttribute("href", sheet.url);
  link.addEventListener("click", (event) => {
    if (!isCutOff) return;
    event.preventDefault();
    show(sheet);
  });
  Object.assign(button, { hidden: !way, ariaLabel: `Remove ${name}`, onclick: () => way && stock.drop(way).then(list) });
  part(shelf, "ul").append(item);
}

function list() {
  part(shelf, "ul").replaceChildren();
  const sheetsOf = (/** @type {string} */ way) => stock.runs.get(way)?.sheets.filter((sheet) => goAt(sheet)?.outcome !== "won") ?? [];
  const opened = sheetsOf(stock.OPENED).filter((sheet, place) => goAt(sheet) || !(place || sheet.html.includes('data-outcome="won"')));
  for (const sheet of opened) offer(sheet, sheet.name, "Carry on");
  for (const sheet of sheetsOf(stock.DAILIES)) {
    if (!opened.some(({ subject }) => subject === sheet.subject)) offer(sheet, sheet.name, stock.areDailiesToday() ? "Counts towards your streak" : "Its day is over");
  }
  for (const [way, { sheets, size, isKept }] of [...stock.runs].sort(([, one], [, other]) => other.playedAt - one.playedAt)) {
    if (size && sheets.length) offer(sheets[0], sheets[0].parent, `${counted(sheets.length, "puzzle")}${isKept ? " that you kept" : " to go on with"}`, isKept ? way : undefined);
  }
  const wins = outbox.unsentWins.length;
  part(shelf, "[data-waiting]").textContent = wins ? `${counted(wins, "win")} ${wins === 1 ? "is" : "are"} waiting to be sent.` : "";
  part(shelf, "[data-none]").hidden = Boolean(shelf.querySelector("ul > li"));
  for (const note of parts(shelf, "[data-cut-off]")) note.hidden = !isCutOff;
  shelf.hidden = false;
}

const asked = await stock.sheetAt(location.pathname);
if (asked) show(asked);
else list();
document.addEventListener("foothold:progressed", () => shelf.isConnected && list());
