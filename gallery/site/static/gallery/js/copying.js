// @ts-nocheck
// A button with data-copy copies the text marked data-copied beside it.

import { toast } from "./requests.js";

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text.innerText);
    toast("Copied.");
  } catch {
    // Browsers keep the clipboard from sites without HTTPS.
    getSelection().selectAllChildren(text);
    toast("The text is selected: copy it from there.");
  }
}

/** Offer an element's text and an address to the device's own way of sharing, or else copy them. */
export async function share(text, url) {
  text.querySelector("[data-address]").textContent = url;
  text.hidden = false;
  try {
    await navigator.share({ text: text.innerText });
  } catch (error) {
    if (error.name !== "AbortError") await copy(text);
  }
}

document.addEventListener("click", ({ target }) => {
  const text = target.closest("[data-copy]")?.parentElement.querySelector("[data-copied]");
  if (text) copy(text);
});
