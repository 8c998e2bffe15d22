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

/** So that a plain tap on a marked cell makes the move that is asked for, and never opens a mine. */
function chooseTool() {
  const [[action] = []] = JSON.parse(turn().moves ?? "[]");
  const buttons = [...play.querySelectorAll("button[data-tool]")];
  if (!buttons.some((button) => button.dataset.tool === action)) return;
  // Not by a click, which would be remembered as the player's own choice for other boards.
  for (const button of buttons) button.ariaPressed = button.dataset.tool === action;
  play.dataset.tool = action;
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
  if (!detail.successful) return void setTimeout(catchUp, RETRY_MILLISECONDS);
  if (play.view === turn().view) chooseTool();
  catchUp();
});

for (const event of ["foothold:changed", "foothold:answered"]) play.addEventListener(event, catchUp);
addEventListener("online", catchUp);
htmx.process(coach);
if (play.view) catchUp();
