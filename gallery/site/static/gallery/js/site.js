// The entry point of every page.

import "../../players/settings-form.js";
import "../../play/account.js";
import "../../play/offline/app.js";
// Before any board is set up, since it keeps a copy of the board as it was served.
import "../../play/theatre.js";
import "../../play/play.js";
import "../../walls/card-events.js";
