"""The pattern book: every shape that Minesweeper proofs use, and a lesson for each name."""
