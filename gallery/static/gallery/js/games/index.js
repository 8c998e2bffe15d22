// Each game's input handling. A class is made with the <foothold-play> that it serves, and has:
//   foresee(view, moves)  the view with as much of the moves as the page can know
//   painted(pending)      called after each painting, to update counters and clues
//   follow(moves)         make a hint's moves
//   start()               the index of the cell to begin at, or -1
//   forget()              called when a game ends or begins again
//   tentative             the moves of a gesture that is still under way

import { Minesweeper } from "./minesweeper.js";
import { Nonogram } from "./nonogram.js";

export const INPUTS = { minesweeper: Minesweeper, nonogram: Nonogram };
