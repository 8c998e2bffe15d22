"""Free play: dealing a board at the first click, and the rules that redraw it under the player."""

from dataclasses import replace
from enum import StrEnum
from random import Random

from solver.core.grid import Cell, Size
from solver.core.limits import Meter, Refusal
from solver.core.play import Move, View
from solver.game import Declined
from solver.minesweeper import rules
from solver.minesweeper.generate.generator import generate_from
from solver.minesweeper.odds.chances import Layouts, analysis
from solver.minesweeper.odds.frontier import count_out, demands_of
from solver.minesweeper.odds.provable import prove_nearby
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import MINE, Minefield


class RuleSet(StrEnum):
    NO_GUESS = "no-guess"
    CLASSIC = "classic"
    OPTIMISTIC = "optimistic"
    REALLY_OPTIMISTIC = "really-optimistic"


DEALT_ONCE = frozenset({RuleSet.NO_GUESS, RuleSet.CLASSIC})
"""The rule sets that never move a mine after the first click."""
NOT_ALL_SAFE = (
    "That chord opened nothing: its cells cannot all be safe, so one of its flags is wrong."
)


def check_board(size: Size, mines: int, rule_set: RuleSet = RuleSet.CLASSIC) -> None:
    """Refuse a board that cannot be dealt wherever the first click falls."""
    Size.checked(*size)
    if mines < 1:
        raise Refusal("a board needs at least 1 mine")
    most, kept = size.area - 1, "the first click is always safe"
    if rule_set == RuleSet.NO_GUESS:
        most = max(0, most - min(size.width, 3) * min(size.height, 3))
        kept = "a no-guess game needs an opening and a safe cell to find"
    if mines > most:
        raise Refusal(f"too many mines: a {size} board has room for {most}, since {kept}")


def deal(
    rule_set: RuleSet, size: Size, mines: int, first_cell: Cell, rng: Random, budget: int
) -> Minefield:
    """A board on which the first click is safe. A dense no-guess board may raise OutOfBudget."""
    check_board(size, mines, rule_set)
    first = Move(rules.REVEAL, *first_cell).index_in(size)
    if rule_set == RuleSet.NO_GUESS:
        return generate_from(size, mines, first_cell, rng.getrandbits(63), budget)
    blank = Position(size, mines, rules.COVERED * size.area)
    return Minefield(size, Layouts.of(blank, Meter(budget), [first]).draw(rng), first_cell)


def resolve(
    rule_set: RuleSet, puzzle: Minefield, view: View, move: Move, rng: Random, meter: Meter
) -> Minefield:
    """The layout under which a move is to be applied. A chord is one click on all its cells.

    Raises Declined or OutOfBudget. Both are settled before the layout is looked at, so a move that
    is not made says nothing of where the mines are.
    """
    targets = rules.targets(puzzle, view, move)
    if rule_set in DEALT_ONCE or not targets:
        return puzzle
    sparing = _sparing(rule_set, Position.of(puzzle, view), targets, meter)
    if sparing is None or all(puzzle.layout[target] != MINE for target in targets):
        return puzzle
    return replace(puzzle, layout=sparing.draw(rng))


def forgives(rule_set: str, position: Position, meter: Meter) -> bool:
    """Whether only a provable mine can lose here. The rule, the page and the review ask this."""
    if rule_set != RuleSet.OPTIMISTIC:
        return rule_set == RuleSet.REALLY_OPTIMISTIC
    counted = count_out(demands_of(position, meter), {}, meter)
    return all(counted.values()) and not analysis(position, meter).safe


def _sparing(
    rule_set: RuleSet, position: Position, targets: list[int], meter: Meter
) -> Layouts | None:
    """The layouts by which the rules spare a move, or None if it takes the mines as they lie."""
    known = prove_nearby(targets, position, meter)
    is_settled = any(map(known.get, targets)) or known.keys() >= set(targets)
    if is_settled or not forgives(rule_set, position, meter):
        return None
    if (sparing := Layouts.of(position, meter, targets)).count:
        return sparing
    if len(targets) == 1 or any(map(analysis(position, meter).known.get, targets)):
        return None
    raise Declined(NOT_ALL_SAFE)
