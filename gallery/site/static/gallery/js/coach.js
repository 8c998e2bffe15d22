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

/** The tool that the step needs is pointed out, and left for the player to choose. */
function pointAtTool() {
  const [[action] = []] = JSON.parse(turn().moves ?? "[]");
  for (const button of play.querySelectorAll("button[data-tool]")) {
    button.classList.toggle("wanted", button.dataset.tool === action && play.tool !== action);
  }
  const note = coach.querySelector("[data-switch]");
  const wanted = play.querySelector(".wanted");
  if (note) note.hidden = !wanted;
  if (note && wanted) note.querySelector("span").textContent = wanted.textContent;
}

/** A press on a marked cell with the other tool is a slip, which must not open a mine. */
play.addEventListener("foothold:moving", (event) => {
  const wanted = play.querySelector(".wanted")?.dataset.tool;
  const isMarked = ([, ...place]) => play.board.cells[play.board.index(...place)].matches(`.settled[data-move="${wanted}"]`);
  if (!event.detail.moves.some((move) => move[0] === play.tool && isMarked(move))) return;
  event.preventDefault();
  coach.querySelector("[data-switch]").animate({ opacity: [0.2, 1] }, { duration: 300, iterations: 2 });
});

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
  pointAtTool();
  catchUp();
});

for (const event of ["foothold:changed", "foothold:answered"]) play.addEventListener(event, catchUp);
play.addEventListener("click", pointAtTool);
addEventListener("online", catchUp);
htmx.process(coach);
if (play.view) catchUp();
