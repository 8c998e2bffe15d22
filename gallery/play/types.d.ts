// The words that the scripts under static/play share. Only `tsc` reads this file.

/** What a player sees: one character a cell, in reading order. */
type View = string;
type Move = [action: string, row: number, column: number];
type Outcome = "playing" | "won" | "lost";
/** The moves of one click, drag or key, and when they were made on the game's clock. */
type Gesture = { moves: Move[]; at: number };
/** The cells that one gesture marks anew, which can be undone. */
type Change = [index: number, before: string, after: string][];
/** What a clock read at a date, which was at a `tick` of the steady clock of one `page`. */
type Clock = { reading: number; isRunning: boolean; isPaused: boolean; date: number; page: number; tick: number };

/** The page's copy of a game's rules.py. It never touches the DOM. */
interface Rules {
  apply(view: View, move: Move): View;
  outcome(view: View): Outcome;
  /** A quick test for a loss that cuts a gesture short. */
  isLost?(view: View): boolean;
  /** A view that has won, with the marks that were left to make. */
  completed?(view: View): View;
}
/** `puzzle` is the record of an open game, and of a closed one only what its player is told. */
type RulesClass = new (puzzle: any, ahead: View) => Rules;

/** A sound and a vibration. A `note` is a flag or a cross. */
type Effect = "move" | "note" | "held" | "progress" | "won" | "lost";
/** What a player hears and feels of a move. */
type News = { sentences: string[]; effect?: Effect };

/** How a game is played on a board. It calls its element's `move` once for each gesture. */
interface Input {
  /** Moves to paint that are not made yet, such as those of a drag. */
  readonly tentative?: Move[];
  /** Whether those make a board that a hint would not be true of. */
  readonly isSupposing?: boolean;
  /** By the data-command of their buttons. */
  commands?: Record<string, () => void>;
  /** Called after each painting, to update counters and clues. */
  painted?(): void;
  /** What a change of the view comes to. Without it, the changed cells are named. */
  news?(before: View, after: View): News;
  /** What bears on a cell, such as its neighbours or its clues, in sentences. */
  read?(index: number): string[];
  /** Make a hint's moves. */
  follow?(moves: Move[]): void;
  /** The index of the cell to begin at. */
  start?(): number;
  /** Called when a game ends or begins again. */
  forget?(): void;
  /** Returns whether the key was used. */
  typed?(event: KeyboardEvent): boolean;
}
/** What games/NAME/input.js offers. */
type GameScript = { Rules: RulesClass; Input: new (play: Play) => Input };

/** How far a go has come. */
interface Progress {
  /** Of its attempt. A state has none until the server has stored one. */
  id: string;
  subject: string;
  ordinal: number;
  /** How many moves the server has. */
  count: number;
  view: View;
  outcome: Outcome;
  clicks: number;
  clock: Clock;
  isOpen: boolean;
  /** The server's signed word of when it served the board. */
  shown: string;
  /** Whether the page has seen its clock jump, which leaves it without a time. */
  hasJumped?: boolean;
}

/** A game as the server holds it: templates/play/_state.html. */
interface State extends Progress {
  puzzle: unknown;
  ahead: View;
  /** The view with which an open game begins again. */
  start: View;
  isRanked: boolean;
  element: HTMLElement;
}

/** A game as the device holds it. Its view, outcome and clock are those after its gestures. */
interface Go extends Progress {
  /** Where it is stored. Two tabs never write under one key. */
  key: string;
  /** Who played it, or nothing for a guest. */
  account: string;
  /** Those that the server does not have yet. */
  gestures: Gesture[];
  movedAt: number;
  /** Whether it has anything to send, which may be only its clock. */
  isDue: boolean;
  /** Whether it was begun from the finished picture that a wall showed. */
  isSpoiled?: boolean;
  /** Whether its page goes on after a win without showing the result. */
  goesOn?: boolean;
}

/** What became of one game of a delivery. One that was refused has no state. */
type Answer = { status: number; state?: State; refusal?: string };
/** The server's reply to a delivery, or why there was none. */
type Reply = { account: string; answers: Answer[] } | { status: number; trouble: string };

interface GoListener {
  /** `inStep` says that the answer only confirms what the page has done. */
  answered(answer: Answer, inStep: boolean): void;
  troubled(message: string): void;
}

/** JSON in the browser's storage. Keeping null removes a key. */
interface Memory {
  recall(key: string): any;
  keys(prefix: string): string[];
  keep(key: string, value: unknown): void;
}

/** A puzzle's part of a page, as it came from the server. */
interface Sheet {
  subject: string;
  url: string;
  title: string;
  name: string;
  /** The name of its wall or collection. */
  parent: string;
  /** The address of its way on, if that leads to another puzzle. */
  next: string;
  /** Whether where that leads changes with each result, as a player's level does. */
  drifts: boolean;
  release: string;
  html: string;
}

/** A press on a board. `from` and `index` are cells, and `index` is -1 off the board. */
interface Press {
  from: number;
  index: number;
  isTouch: boolean;
  isHeld: boolean;
  /** The button that has just changed, and all that are down. */
  button: number;
  buttons: number;
  ctrlKey: boolean;
}

interface PressHandler {
  /** Whether a moving press draws, rather than scrolls or slips. */
  readonly drags?: boolean;
  /** Under this many pixels a tap zooms in, and plays nothing. */
  readonly leastCell?: number;
  /** While it is in view, presses on the board are its own. */
  readonly pad?: { isInView: boolean };
  /** Called once for each button, as is `released`. */
  pressed?(press: Press): void;
  released?(press: Press): void;
  /** Its cell has changed, or it has come to be held. */
  moved?(press: Press): void;
  cancelled?(): void;
}

/** What holds a board that takes presses. */
interface Surface {
  readonly board: Board;
  readonly takesMoves: boolean;
  /** With "pan", a press moves the board. */
  readonly tool?: string;
  readonly zoom: { closeIn(point: PointerEvent): void };
}

type Board = import("../site/static/gallery/js/play/board.js").Board;
type Play = import("./static/play/play.js").Play;
type Outbox = import("./static/play/outbox.js").Outbox;

declare const htmx: {
  ajax(verb: string, url: string, options: object): Promise<void>;
  process(element: Element): void;
  trigger(element: EventTarget, name: string): void;
};
