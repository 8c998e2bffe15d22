// The entry point of every page.

import "../../players/settings-form.js";
import "../../play/account.js";
import "../../play/offline/app.js";
// Before any board is set up, since it keeps a copy of the board as it was served.
import "../../play/theatre.js";
import "../../play/play.js";
import "../../walls/card-events.js";

// The page stays still under a dialog. A style with :has() would restyle a whole wall at each move.
const noteDialog = () => document.documentElement.classList.toggle("under-dialog", Boolean(document.querySelector("dialog[open]")));
new MutationObserver(noteDialog).observe(document.body, { subtree: true, attributeFilter: ["open"] });
