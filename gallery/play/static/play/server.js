// Talking to the server, and the page's one outbox.

import { settings } from "../gallery/js/memory.js";
import { complaint, csrfToken, request, toast } from "../gallery/js/requests.js";
import { Outbox } from "./outbox.js";
import { dataOf, parsed, parts, stateIn } from "./state.js";

/** What base.html says of the site: its release and some addresses. */
export const site = dataOf(document.body);

const LOCK_MILLISECONDS = 20_000;

/**
 * Fetch a fragment through htmx, without showing it. `content` is empty if the request failed.
 * @param {"get" | "post"} verb
 * @param {string} url
 * @param {Record<string, string | number>} [values]
 * @returns {Promise<{xhr: XMLHttpRequest, content: DocumentFragment}>}
 */
export async function ask(verb, url, values) {
  // It leaves from an element of its own, since a board may be closed while it is on its way.
  const source = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
  source.toggleAttribute("data-quiet", true);
  const xhr = await request(verb, url, { source, target: source, swap: "none", values });
  source.remove();
  return { xhr, content: parsed(xhr.status === 200 ? xhr.responseText : "") };
}

/**
 * Tell the page what has become of a game.
 * @param {EventTarget} source
 * @param {string} what
 * @param {unknown} [detail]
 */
export const announce = (source, what, detail) => source.dispatchEvent(new CustomEvent(`foothold:${what}`, { bubbles: true, cancelable: true, detail }));

/** @type {(values: Record<string, string>) => Promise<Reply>} */
async function post(values) {
  const send = () => ask("post", site.deliverUrl, values);
  // One tab at a time, or a newcomer's tabs would each make a guest. A frozen tab is not waited for.
  const { xhr, content } = await (navigator.locks?.request("outbox", { signal: AbortSignal.timeout(LOCK_MILLISECONDS) }, send).catch(send) ?? send());
  const [reply] = parts(content, "[data-answers]");
  // A network's own login page may answer in the server's place.
  if (!reply) return { status: xhr.status, trouble: complaint(xhr.status === 200 ? { status: 0 } : xhr) };
  const { account } = dataOf(reply);
  if (account !== outbox.account) announce(document, "account", account);
  const answers = parts(reply, ":scope > *").map((one) => ({ status: Number(one.dataset.status), state: stateIn(one), refusal: one.textContent }));
  return { account, answers };
}

/** With their boards gone, games' fates are told in a line. @type {Outbox["report"]} */
function report(answers, wasLate) {
  const taken = answers.flatMap(({ status, state }) => (state && status === 200 ? [state] : []));
  const wins = taken.filter(({ outcome }) => outcome === "won");
  const titles = wins.flatMap(({ element }) => parts(element, ".title-won strong")).map((title) => title.textContent);
  const refused = answers.find(({ state }) => !state);
  const lines = [
    wasLate && wins.length && (wins.length > 1 ? `${wins.length} wins have been counted.` : "Your win has been counted."),
    titles.length && `Now in your album: ${titles.join(", ")}.`,
    refused && `A game of yours could not be counted. ${refused.refusal}`,
  ].filter(Boolean);
  if (lines.length) toast(lines.join(" "));
  for (const state of taken) announce(document, "delivered", state);
  for (const { subject } of wins) announce(document, "won", { subject });
}

export const outbox = new Outbox(settings, post, report);
outbox.account = settings.recall("account") ?? "";

/**
 * The player has pressed Next. Leaving a game that they began, or that was chosen at their level, counts in their rating.
 * @param {Play | null} play
 * @param {boolean} wasAtLevel
 */
export function noteSkip(play, wasAtLevel) {
  if (!play?.isPlaying || !(wasAtLevel || play.session?.go.gestures.length || play.session?.go.count)) return;
  navigator.sendBeacon(site.skipUrl, new URLSearchParams({ subject: dataOf(play).subject, csrfmiddlewaretoken: csrfToken() ?? "" }));
}

let lastBeacon = 0;

/** A beacon outlives its page. Its answer is never seen, so the same moves are delivered again later. */
function sendBeacon() {
  const [{ parcel }, latest] = [outbox, outbox.due.at(-1)?.movedAt ?? 0];
  if (!parcel || latest === lastBeacon) return;
  lastBeacon = latest;
  if (!navigator.sendBeacon(site.deliverUrl, new URLSearchParams({ ...parcel, beacon: "true", csrfmiddlewaretoken: csrfToken() ?? "" }))) outbox.deliver();
}

addEventListener("online", () => outbox.deliver());
addEventListener("pagehide", sendBeacon);
document.addEventListener("visibilitychange", () => (document.hidden ? sendBeacon() : outbox.deliver()));
