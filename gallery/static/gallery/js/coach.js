// The coach of a first puzzle: after each move it asks the server what to say, and marks the step.

const RETRY_MILLISECONDS = 3000;

const play = document.querySelector("foothold-play");
const coach = play.querySelector(".coach");
const turn = () => coach.querySelector(".turn").dataset;

function mark() {
  // A hint, or the reason for a loss, has marks of its own.
  if (play.hints.isOpen) return;
  const { clues = "[]", cells = "[]", moves = "[]" } = turn();
  play.board.highlight({ clues: JSON.parse(clues), cells: JSON.parse(cells), moves: JSON.parse(moves) });
}

function catchUp() {
  if (play.view === turn().view) mark();
  else htmx.trigger(coach, "foothold:moved");
}

coach.addEventListener("htmx:configRequest", ({ detail }) => {
  const { view: before = "", since = "" } = turn();
  Object.assign(detail.parameters, { view: play.view, before, since });
});

coach.addEventListener("htmx:afterRequest", ({ detail }) => {
  coach.classList.toggle("unreachable", !detail.successful);
  if (detail.successful) catchUp();
  else setTimeout(catchUp, RETRY_MILLISECONDS);
});

for (const event of ["foothold:changed", "foothold:answered"]) play.addEventListener(event, catchUp);
addEventListener("online", catchUp);
htmx.process(coach);
if (play.view) catchUp();
