// @ts-nocheck
// What every htmx request shares: the CSRF token, and a word when it fails.

const TOAST_MILLISECONDS = 7000;
const box = document.getElementById("toast");
let toastTimer;

export function toast(message) {
  // Only what is inside an open dialog can lie above it, or be heard.
  ([...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body).append(box);
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), TOAST_MILLISECONDS);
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
