"""The odds and the safe moves of any Minesweeper position that a visitor pastes or draws."""
