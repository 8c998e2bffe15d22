// The player's settings, which preferences.py lists. The device keeps them, and tells the server
// when it can. After a change, here or in another tab, the document gets "settings:changed".

import { isOldPage, settings as device } from "../gallery/js/memory.js";
import { csrfToken } from "../gallery/js/requests.js";

/** @typedef {Record<string, string | number | boolean>} Values */
/** @typedef {{account: string, chosen: Values, unsent: Values}} Stored */

const KEY = "settings";
/** Earlier releases stored these three under keys of their own. */
const OLDER_KEYS = { autoCross: "auto-cross", warnOfLines: "warn-of-lines", holdReveals: "hold-reveals" };

const meta = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=settings]"));
/** @type {{defaults: Values, kept: Values | null}} */
const { defaults, kept } = JSON.parse(meta.content);
export const settingsUrl = meta.dataset.url ?? "";

/** @type {() => Stored} */
const recall = () => device.recall(KEY) ?? { account: "", chosen: {}, unsent: {} };
let stored = recall();
let isSending = false;

/** @type {(name: string) => any} */
export const setting = (name) => stored.chosen[name] ?? defaults[name];

/** @type {(name: string, value: Values[string]) => void} */
export function choose(name, value) {
  stored.chosen[name] = stored.unsent[name] = value;
  keep();
  show();
  send();
}

/** Go by what the device holds now, after something else has changed that. */
export function reread() {
  stored = recall();
  show();
}

function keep() {
  device.keep(KEY, Object.keys(stored.chosen).length ? stored : null);
}

/** Stylesheets read these attributes of <html>. */
function show() {
  const root = document.documentElement;
  // The admin has a switch of its own for the theme.
  if (!("ownTheme" in meta.dataset)) {
    if (setting("theme") === "system") delete root.dataset.theme;
    else root.dataset.theme = setting("theme");
  }
  root.toggleAttribute("data-no-timer", !setting("timer"));
  root.toggleAttribute("data-no-coordinates", !setting("coordinates"));
  root.toggleAttribute("data-symbols", setting("symbols"));
  document.dispatchEvent(new Event("settings:changed"));
}

/** What cannot be sent waits for the network, or for the next page. */
async function send() {
  const sent = Object.entries(stored.unsent);
  if (isSending || !sent.length || (kept === null && !stored.account)) return;
  isSending = true;
  const body = new URLSearchParams(sent.map(([name, value]) => [name, String(value)]));
  const response = await fetch(settingsUrl, { method: "POST", body, headers: { "X-CSRFToken": csrfToken() ?? "" }, keepalive: true }).catch(() => null);
  isSending = false;
  if (response?.status !== 204) return;
  for (const [name, value] of sent) if (stored.unsent[name] === value) delete stored.unsent[name];
  keep();
  send();
}

/** The server's word holds, but for changes that it has not had. A guest's choices fill an account's gaps. @param {string} account */
function agreeWithServer(account) {
  if (account !== stored.account) stored = { account, chosen: stored.account ? {} : stored.chosen, unsent: {} };
  const chosen = { ...stored.chosen, ...kept, ...stored.unsent };
  stored = { account, chosen, unsent: Object.fromEntries(Object.entries(chosen).filter(([name, value]) => kept?.[name] !== value)) };
}

for (const [name, key] of Object.entries(OLDER_KEYS)) {
  if (device.recall(key) !== null) stored.chosen[name] ??= device.recall(key);
  device.keep(key, null);
}
// The offline page does not know who is signed in, and a page that Back brings knew it long ago.
if (document.body.dataset.account !== undefined && !isOldPage) agreeWithServer(document.body.dataset.account);
keep();
show();
send();

addEventListener("online", send);
addEventListener("storage", ({ key }) => key === `foothold:${KEY}` && reread());
