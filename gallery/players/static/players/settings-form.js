// <foothold-settings>: the form of the settings, on their own page or in a dialog over any other.

import { choose, setting, settingsUrl } from "./settings.js";

class SettingsForm extends HTMLElement {
  #fill = () => {
    for (const input of this.querySelectorAll("input")) {
      input.checked = input.type === "radio" ? input.value === String(setting(input.name)) : setting(input.name);
    }
  };

  connectedCallback() {
    this.#fill();
    document.addEventListener("settings:changed", this.#fill);
    this.onchange = ({ target }) => {
      const { name, type, value, checked } = /** @type {HTMLInputElement} */ (target);
      choose(name, type === "radio" ? Number(value) || value : checked);
    };
  }

  disconnectedCallback() {
    document.removeEventListener("settings:changed", this.#fill);
  }
}

customElements.define("foothold-settings", SettingsForm);

function open() {
  if (document.querySelector("foothold-settings")) return;
  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("settings-dialog"));
  const dialog = document.body.appendChild(document.importNode(/** @type {HTMLDialogElement} */ (content.firstElementChild), true));
  dialog.addEventListener("close", () => dialog.remove());
  // Its contents cover it, so only the backdrop is pressed as the dialog itself.
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  addEventListener("popstate", () => dialog.close(), { once: true });
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.closest("a[data-settings]")) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open();
});

// With no network, the offline page is shown at this address.
if (location.pathname === settingsUrl) open();
