// The entry point of every page.

import "./outbox.js";
import "./play/play.js";
import "./requests.js";
import "./theatre.js";
import "./wall.js";

for (const link of document.querySelectorAll(".masthead nav a")) {
  if (!link.hash && location.pathname.startsWith(link.pathname)) link.ariaCurrent = "page";
}
