// Whose device this is. Games belong to whoever played them, and a player who signs out leaves nothing behind.

import { isOldPage, settings, tab } from "../gallery/js/memory.js";
import { toast } from "../gallery/js/requests.js";
import { reread } from "../players/settings.js";
import { clearStock } from "./offline/stock.js";
import { outbox, site } from "./server.js";

const UNSENT = "Some of your games have not reached the server yet. Wait a moment, or press again to leave without them.";
const SESSION_ENDED = "You are no longer signed in. Sign in again, and what you have played will join your account.";
const LEAVING_PATHS = site.leavingUrls.split(" ");

/**
 * `hasLeft` says that the player chose to go. If their session only ran out, their unsent games
 * wait for them to sign in again.
 * @param {string} account
 */
function passTo(account, hasLeft = false) {
  if (hasLeft || (outbox.account && account !== outbox.account)) {
    outbox.clear((go) => go.isDue && (!hasLeft || ![outbox.account, ""].includes(go.account)));
    for (const memory of [settings, tab]) {
      for (const key of memory.keys("")) if (!key.startsWith("go:")) memory.keep(key, null);
    }
    clearStock();
    if (hasLeft) reread();
  }
  outbox.account = account;
  settings.keep("account", account || null);
}

let [isLeaving, isWarned] = [false, false];

/** Signing out, or deleting a record, first sends what waits. @param {SubmitEvent} event */
async function leave(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!LEAVING_PATHS.includes(new URL(form.getAttribute("action") ?? "", location.href).pathname)) return;
  event.preventDefault();
  if (isLeaving) return;
  isLeaving = true;
  if ((await outbox.deliver()) || isWarned) {
    tab.keep("leaving", true);
    form.submit();
  } else {
    [isLeaving, isWarned] = [false, true];
    toast(UNSENT);
  }
}

outbox.adoptOlder();
// The offline page does not know who is signed in, and a page that Back brings knew it long ago.
if ("account" in site && !isOldPage) {
  passTo(site.account, tab.recall("leaving") && !site.account && !LEAVING_PATHS.includes(location.pathname));
  tab.keep("leaving", null);
} else if (site.account && site.account !== outbox.account) {
  location.reload();
}
outbox.deliver();

document.addEventListener("submit", leave, { capture: true });
document.addEventListener("foothold:account", (event) => {
  const account = /** @type {CustomEvent} */ (event).detail;
  // On a wall, the board that would say so has already been left.
  if (!account) toast(SESSION_ENDED);
  passTo(account);
});
addEventListener("storage", ({ key, oldValue }) => {
  if (key !== "foothold:account") return;
  outbox.account = settings.recall("account") ?? "";
  if (oldValue) location.reload();
});
