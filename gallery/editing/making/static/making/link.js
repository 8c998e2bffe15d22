// Offers a maker's link to the device's own way of sharing, where it has one.

import "../gallery/js/copying.js";

const button = document.querySelector(".link [data-send]");
const url = document.querySelector(".link [data-copied]").textContent;

button.hidden = !navigator.share;
// It fails when the user closes the dialog, and the link is still there to copy.
button.addEventListener("click", () => navigator.share({ url }).catch(() => {}));
