"""What `import solver` offers: functions that take and give the commands' JSON records."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from secrets import randbelow
from typing import Any

from solver.arguments import check_whole, checked_record, checked_view, read_puzzle
from solver.core.certification import Record, Verdict
from solver.core.families import family_fields
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET, OutOfBudget, Refusal
from solver.core.play import Hint, Link, Outcome
from solver.core.profile import GRADES
from solver.games import game_named
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import check_recipe, drawn, vetted
from solver.generation.vetting import NotNoGuess, graded, possible_verdicts
from solver.minesweeper.odds.chances import analysis
from solver.minesweeper.position import Position

_ANSWERS = {
    *("verdict", "grade", "difficulty", "techniques", "patterns", "needs_counter", "logic"),
    *("certificate", "stuck", "solutions", "possible_verdicts"),
}
"""The keys that `certify` adds."""


def certify(record: Mapping[str, Any], *, budget: int = COMMAND_BUDGET) -> Record:
    """The record with its `verdict` and, if it is no-guess, its grade and `certificate`."""
    game, puzzle = read_puzzle(record, budget)
    result = game.engine.certify(puzzle, budget)
    # A record that was certified before must not keep what no longer holds.
    certified: Record = {key: value for key, value in record.items() if key not in _ANSWERS}
    certified |= puzzle.record() | family_fields(game, puzzle)
    if result.profile:
        grading = graded(game, result.profile, result.difficulty, result.patterns)
        return certified | grading | {"certificate": result.certificate}
    certified["verdict"] = result.verdict.value
    if possible := possible_verdicts(result):
        certified["possible_verdicts"] = [verdict.value for verdict in possible]
    if result.stuck:
        certified["stuck"] = puzzle.size.rows(result.stuck)
    if result.solutions:
        certified["solutions"] = [puzzle.size.rows(view) for view in result.solutions]
    return certified


def explain(record: Mapping[str, Any], *, budget: int = COMMAND_BUDGET) -> list[Record]:
    """Each step of a no-guess puzzle in words, with the `view` from which it starts."""
    game, puzzle = read_puzzle(record, budget)
    result = game.engine.certify(puzzle, budget)
    if result.verdict is Verdict.UNDECIDED and not result.stuck:
        raise OutOfBudget
    if result.profile is None:
        raise NotNoGuess(result)
    view, steps = game.rules.start(puzzle), []
    told = game.explaining.walkthrough(puzzle, result.certificate, budget)
    for step, words in zip(result.certificate, told, strict=True):
        steps.append({"round": step["round"], "view": puzzle.size.rows(view), **_as_record(words)})
        for move in words.moves:
            view = game.rules.apply(puzzle, view, move)
    return steps


def hint(
    record: Mapping[str, Any], view: Sequence[str] | None = None, *, budget: int = COMMAND_BUDGET
) -> Record | None:
    """The simplest step from a view, by default the start. None if it is over or needs a guess."""
    game, puzzle = read_puzzle(record, budget)
    cells = game.rules.start(puzzle) if view is None else checked_view(game, puzzle, view)
    if game.rules.outcome(puzzle, cells) != Outcome.PLAYING:
        return None
    found = game.explaining.hint(puzzle, cells, budget)
    return _as_record(found) if found else None


def analyse(position: Mapping[str, Any], *, budget: int = COMMAND_BUDGET) -> Record:
    """A Minesweeper position with `consistent` and each covered cell's exact `mine_chance`."""
    read = Position.from_record(checked_record(position, budget))
    try:
        odds = analysis(read, budget).record()
    except OutOfBudget:
        odds = {"consistent": None, "verdict": Verdict.UNDECIDED.value}
    return read.record() | odds


def generate(
    game: str,
    size: str | tuple[int, int],
    *,
    mines: int | None = None,
    grade: str | None = None,
    technique: str | None = None,
    pattern: str | None = None,
    count: int = 1,
    seed: int | None = None,
    check: bool = False,
    budget: int = COMMAND_BUDGET,
) -> Iterator[Record]:
    """So many distinct no-guess puzzles, graded. A seed gives the same ones as the command.

    With `check`, the independent checker accepts each one too, which is much slower.
    """
    chosen = game_named(game)
    check_whole(count=count, budget=budget, **({} if mines is None else {"mines": mines}))
    if seed is not None and type(seed) is not int:
        raise Refusal(f"seed must be a whole number, not {seed!r}")
    if grade not in (None, *GRADES):
        raise Refusal(f"{grade!r} is not a grade: choose from {', '.join(GRADES)}")
    recipe = Recipe(Shape(_size(size), mines), GRADES.get(grade or ""), technique, pattern)
    check_recipe(chosen, recipe)
    puzzles = drawn(chosen, recipe, randbelow(10**9) if seed is None else seed, budget)
    kept = vetted(puzzles, count) if check else islice(puzzles, count)
    return (
        each.record
        | family_fields(chosen, chosen.read(each.record))
        | graded(chosen, each.profile, each.difficulty, each.patterns)
        for each in kept
    )


def _size(size: object) -> Size:
    if isinstance(size, str):
        return Size.parse(size)
    if isinstance(size, Sequence) and len(size) == 2:
        return Size.checked(*size)
    raise Refusal(f'{size!r} is not a size: give "9x9", or (width, height)')


def _as_record(hint: Hint) -> Record:
    return {
        "technique": hint.technique,
        "patterns": list(hint.patterns),
        "look": hint.look,
        "reason": [str(paragraph) for paragraph in hint.reason],
        "clues": list(hint.clues),
        "cells": [list(cell) for cell in hint.cells],
        "moves": [list(move) for move in hint.moves],
        "links": [_link_record(link) for link in hint.links],
    }


def _link_record(link: Link) -> Record:
    return {
        "clues": list(link.clues),
        "cells": [list(cell) for cell in link.cells],
        "marks": [list(mark) for mark in link.marks],
    }
