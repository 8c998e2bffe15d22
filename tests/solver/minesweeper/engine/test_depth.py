from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET
from solver.core.profile import Profile
from solver.minesweeper.engine.board import DEEP, board_of, cell_at
from solver.minesweeper.engine.depth import exact_depth, new_memory
from solver.minesweeper.generate.census import SURVEYOR, puzzle_of
from solver.minesweeper.puzzle import Minefield


def depth_of(puzzle, memory):
    return exact_depth(board_of(puzzle, WEB_BUDGET), cell_at(*puzzle.start), memory)


def test_it_is_the_depth_that_rounds_give_on_a_small_grid_whatever_is_remembered():
    size, memory = Size(6, 4), new_memory(64)
    shard = SURVEYOR.survey_shard(size, 3)
    depths = [Profile.from_code(code).effort for code in shard.codes.tolist()]
    deep = {key: depth for key, depth in zip(shard.keys, depths, strict=True) if depth >= DEEP}
    assert len(set(deep.values())) > 1
    assert {key: depth_of(puzzle_of(size, key), memory) for key in deep} == deep


def test_a_puzzle_that_needs_a_guess_has_none():
    assert depth_of(Minefield(Size(2, 3), "....*.", (0, 0)), new_memory()) == 0
