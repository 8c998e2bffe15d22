// A button with data-copy copies the text marked data-copied beside it.

import { toast } from "./requests.js";

document.addEventListener("click", async ({ target }) => {
  const text = target.closest("[data-copy]")?.parentElement.querySelector("[data-copied]");
  if (!text) return;
  try {
    await navigator.clipboard.writeText(text.innerText);
    toast("Copied.");
  } catch {
    // Browsers keep the clipboard from sites without HTTPS.
    getSelection().selectAllChildren(text);
    toast("The text is selected: copy it from there.");
  }
});
