// A double click sends a form once. Signing in or out changes the cookies that a repeat would need.

// After this long the request may have been stopped or lost, and the form can be sent again.
const PATIENCE_MILLISECONDS = 5000;

function release(form) {
  form.ariaBusy = null;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  if (form.ariaBusy) {
    event.preventDefault();
  } else {
    form.ariaBusy = "true";
    setTimeout(release, PATIENCE_MILLISECONDS, form);
  }
});

// Back may bring the page out of the browser's cache as it was left.
addEventListener("pageshow", () => document.querySelectorAll("form[aria-busy]").forEach(release));
