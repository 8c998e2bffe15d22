// @ts-nocheck
// What every htmx request shares: the CSRF token, and a word when it fails.

const TOAST_MILLISECONDS = 7000;
let toastTimer;

export function toast(message) {
  const box = document.getElementById("toast");
  // Shown afresh, so that it lies above a dialog that has opened since.
  box.togglePopover(false);
  box.textContent = message;
  box.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.togglePopover(false), TOAST_MILLISECONDS);
}

export function complaint(xhr) {
  if (!xhr.status) return "That needs the server, which cannot be reached just now.";
  const isSentence = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return (isSentence && xhr.responseText) || `The server answered with error ${xhr.status}.`;
}

/** Make a request through htmx, and resolve to its XMLHttpRequest however it ends. */
export function request(verb, url, { source, ...options }) {
  return new Promise((resolve) => {
    source.addEventListener("htmx:afterRequest", ({ detail }) => resolve(detail.xhr), { once: true });
    htmx.ajax(verb, url, { source, ...options }).catch(() => {});
  });
}

// Signing in changes the token, perhaps in another tab, so it is read for each request.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = csrfToken();
  if (!token || detail.verb === "get") return;
  detail.headers["X-CSRFToken"] = token;
  // A form's own token would be read first, and a kept puzzle's may be old.
  detail.formData.delete("csrfmiddlewaretoken");
});

// An element with data-quiet deals with its own failures.
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (!detail.elt.matches("[data-quiet]")) toast(complaint(detail.xhr));
  });
}
