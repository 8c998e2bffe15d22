"""The reason for a loss names the cell that lost, and each of its claims is true of the board."""

from collections import Counter
from fractions import Fraction
from functools import partial, reduce
from itertools import islice
from random import Random

import pytest

from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET
from solver.core.play import Move
from solver.game import Played
from solver.minesweeper import rules
from solver.minesweeper.explain import loss_claims
from solver.minesweeper.explain.loss import loss
from solver.minesweeper.explain.one_cell import CellExplainer
from solver.minesweeper.odds.chances import analysis
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import neighbours_in
from tests.claims import claims_of, named_cells
from tests.claims.minesweeper import check, check_guess
from tests.minefields import EXPERT, agreeing, minefield

WALL = minefield(Size(3, 3), {6, 8})
"""It opens as 000, 121, HHH."""


def lost(puzzle, *moves, budget=WEB_BUDGET, rule_set=""):
    return loss(puzzle, Played([Move(*move) for move in moves], 1, True, rule_set), budget)


def lost_game(size, mines, rng):
    """A random board, played soundly for a while and then lost by a click or a chord, or None."""
    start, *others = rng.sample(range(size.area), mines + 1)
    puzzle = minefield(size, set(others), divmod(start, size.width))
    view, moves, flagging = rules.start(puzzle), [], rng.choice([0, 0.5, 1])
    neighbours = neighbours_in(size)

    def play(action, cells):
        nonlocal view
        for cell in cells:
            moves.append(Move(action, *divmod(cell, size.width)))
            view = rules.apply(puzzle, view, moves[-1])

    def covered(cells):
        return [cell for cell in cells if view[cell] == "H"]

    for _ in range(rng.randrange(size.width + size.height)):
        odds = analysis(Position.of(puzzle, view), WEB_BUDGET)
        lucky = [cell for cell in covered(odds.mined) if cell not in others]
        if len(lucky) < 3:
            break
        play(
            "flag", (at for at in covered(odds.known) if odds.known[at] and rng.random() < flagging)
        )
        play("reveal", odds.safe[: len(lucky) - 2] or [rng.choice(lucky)])
    numbers = [cell for cell, sign in enumerate(view) if sign.isdigit()]
    beside = [at for at in numbers if set(covered(neighbours[at])) & set(others)]
    if not beside or rules.outcome(puzzle, view) != "playing":
        return None
    around = covered(neighbours[number := rng.choice(beside)])
    if rng.random() < 0.4:
        play("flag", rng.sample(around, len(set(around) & set(others))))
        play("chord", [number])
    else:
        play(
            "reveal",
            [
                rng.choice(
                    [at for at in covered(rng.choice([around, around, others])) if at in others]
                )
            ],
        )
    return (puzzle, moves) if rules.is_lost(view) else None


def judged(puzzle, moves):
    """Check all that is said of a lost game, and return the kinds of claim in it."""
    told = lost(puzzle, *moves)
    seen, why, instead = Position.of(puzzle, told.slip.view), told.why, told.slip.instead
    mines = {cell for cell, sign in enumerate(puzzle.layout) if sign == "*"}
    after = rules.apply(puzzle, seen.view, moves[-1])
    hit = {divmod(at, puzzle.size.width) for at, sign in enumerate(after) if sign == "X"}
    assert set(told.cells) == hit
    for words in (told.slip.remark, why.look, why.reason[-1]):
        assert named_cells(words) & hit, words

    kinds = set(map(type, claims_of(why)))
    (check_guess if loss_claims.CouldKill in kinds else check)(seen, mines, why)
    assert ("not provable" in why.look) == (loss_claims.CouldKill in kinds)
    odds = analysis(seen, WEB_BUDGET)
    if odds.safe:
        check(seen, mines, instead)
        assert instead.moves[-1].action == "reveal"
        return kinds
    (safest,) = claims_of(instead)
    assert safest.chance == odds.chance(safest.cell) == min(map(odds.chance, odds.mined))
    assert not safest.was_played or hit == {divmod(safest.cell, puzzle.size.width)}
    return kinds | {type(safest)}


def sample(size, mines, count):
    rng = Random(0)
    while count:
        if game := lost_game(size, mines, rng):
            count -= 1
            yield game


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "mines", "count"),
    [(Size(5, 5), 6, 200), (Size(9, 9), 14, 150), (Size(16, 16), 40, 50), (EXPERT, 99, 100)],
    ids=str,
)
def test_every_lost_game_of_a_sample_has_a_true_reason_that_names_the_cell(size, mines, count):
    met = Counter(kind for game in sample(size, mines, count) for kind in judged(*game))
    assert met[loss_claims.Hit] + met[loss_claims.CouldKill] == count
    assert min(met[loss_claims.Hit], met[loss_claims.CouldKill], met[loss_claims.Chorded]) > 4


def careless_chords(rng):
    """Games on small boards with scattered numbers, each lost by a chord on random flags."""
    while True:
        size = Size(rng.randint(4, 6), rng.randint(3, 5))
        start, *mines = rng.sample(range(size.area), rng.randint(3, 7))
        puzzle = minefield(size, set(mines), divmod(start, size.width))
        shown = [at for at in rng.sample(range(size.area), rng.randint(2, 8)) if at not in mines]
        moves = [Move("reveal", *divmod(at, size.width)) for at in shown]
        view = reduce(partial(rules.apply, puzzle), moves, rules.start(puzzle))
        if rules.outcome(puzzle, view) != "playing":
            continue
        number = rng.choice([at for at, sign in enumerate(view) if sign.isdigit()])
        around = [at for at in neighbours_in(size)[number] if view[at] == "H"]
        flags = rng.sample(around, int(view[number]))
        moves += [Move("flag", *divmod(at, size.width)) for at in flags]
        if not set(flags) <= set(mines):
            yield puzzle, [*moves, Move("chord", *divmod(number, size.width))]


@pytest.mark.slow
def test_so_has_every_chord_on_wrong_flags():
    met = Counter(
        kind for game in islice(careless_chords(Random(3)), 1200) for kind in judged(*game)
    )
    assert met[loss_claims.Chorded] == 1200
    assert min(met[loss_claims.NotAllSafe], met[loss_claims.CouldSpare]) > 100


def test_the_risk_of_a_click_or_a_chord_is_the_share_of_layouts_in_which_it_loses():
    for puzzle, moves in sample(Size(4, 4), 4, 80):
        told = lost(puzzle, *moves)
        layouts = agreeing(Position.of(puzzle, told.slip.view))
        opened = rules.targets(puzzle, told.slip.view, moves[-1])
        risk = Fraction(sum(not mined.isdisjoint(opened) for mined in layouts), len(layouts))
        words = "provably a mine" if risk == 1 else f"risk was {round(100 * risk)}%"
        assert words in told.why.look
        assert words in told.slip.remark


def test_a_provable_mine_is_proved_first_and_then_comes_the_safe_move():
    told = lost(WALL, ("reveal", 2, 0))
    assert (told.slip.title, told.why.look) == ("Provable mine", "A3 was provably a mine.")
    assert told.why.moves == (Move("flag", 2, 0),)
    assert told.why.reason[-1].endswith("You opened the mine at A3, and that lost the game.")
    assert told.slip.instead.moves[-1] == Move("reveal", 2, 1)


def test_a_chord_whose_cells_cannot_all_be_safe_is_refuted_as_a_whole():
    # B1 and B2 hold one mine between them, and the flag is on neither.
    puzzle = minefield(Size(4, 2), {1, 7})
    moves = [Move("reveal", 1, 0), Move("reveal", 0, 2), Move("flag", 0, 3), Move("flag", 1, 3)]
    moves.append(Move("chord", 0, 2))
    assert {loss_claims.SupposeSafe, loss_claims.NotAllSafe} <= judged(puzzle, moves)
    assert lost(puzzle, *moves).why.look.endswith("and B1 was one.")


def test_the_layouts_of_a_guess_do_not_depend_on_where_the_other_mines_are():
    size = Size(6, 2)
    one, other = (lost(minefield(size, {1, far}), ("reveal", 0, 1)).why for far in (4, 11))
    assert one == other
    assert len(one.cells) == 2


def test_a_loss_names_its_cell_even_when_the_budget_runs_out(monkeypatch):
    told = lost(WALL, ("reveal", 2, 0), budget=1)
    assert told.slip.instead is None
    assert all("the mine at A3" in words for words in (told.slip.remark, *told.why.reason))

    monkeypatch.setattr(CellExplainer, "why_not", lambda self, *_: self._meter.spend(WEB_BUDGET))
    (reason,) = lost(WALL, ("reveal", 2, 0)).why.reason
    assert reason.startswith("Every layout that fits the board has a mine in A3.")


def test_a_game_that_was_not_lost_has_no_reason():
    assert lost(WALL, ("reveal", 2, 1)) is None
