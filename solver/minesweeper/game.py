"""Minesweeper behind the interface that every game has."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from solver.certification import Record
from solver.game import Game
from solver.limits import Refusal
from solver.minesweeper import checker, freeplay, rules
from solver.minesweeper.ahead import ahead
from solver.minesweeper.drills import DRILLING
from solver.minesweeper.editor import EDITOR
from solver.minesweeper.engine import grading
from solver.minesweeper.engine.board import EXACT_DEPTH_CELLS
from solver.minesweeper.explain import hints
from solver.minesweeper.explain.review import review
from solver.minesweeper.explain.slips import safe_step, slips
from solver.minesweeper.export import EXPORTING, LISTS, bulk_lists, least_copy
from solver.minesweeper.generate import census, generator
from solver.minesweeper.paper import printed
from solver.minesweeper.patterns.judge import judge
from solver.minesweeper.patterns.named import PATTERNS
from solver.minesweeper.puzzle import SAFE, Minefield
from solver.minesweeper.sketch import sketch
from solver.minesweeper.techniques import TECHNIQUES, TRAITS
from solver.play import Move, View
from solver.profile import Profile, Tag, counted_by, mask_of
from solver.recipe import Shape
from solver.records import list_of, size_of

NEEDS_COUNTER = mask_of(["needs-counter"], TRAITS)


def complete(record: Record, budget: int) -> Minefield:
    """Without a start, take the first opening that solves the board, or else the first of all."""
    if "start" in record:
        return Minefield.from_record(record)
    size = size_of(record)
    cells = "".join(map(str, list_of(record, "rows", size.height)))
    if SAFE not in cells:
        raise Refusal("the board has no safe cell to start from")
    anywhere = divmod(cells.index(SAFE), size.width)
    board = Minefield.from_record(record | {"start": list(anywhere)})
    starts = [first for first, _ in board.openings()]
    if not starts:
        raise Refusal("the board has no opening to start from")
    return replace(board, start=grading.solving_start(board, starts, budget))


def unspoiled(puzzle: Minefield) -> Record:
    told = {key: value for key, value in puzzle.record().items() if key != "rows"}
    return told | {"mines": puzzle.mines, "view": puzzle.size.rows(rules.start(puzzle))}


def judge_patterns(record: Record, budget: int) -> set[str]:
    certificate = grading.certify(Minefield.from_record(record), budget).certificate
    return judge(record, certificate, budget)


def tally(profiles: Mapping[Profile, int]) -> dict[str, Any]:
    return {
        "needs_counter": sum(
            n for profile, n in profiles.items() if profile.traits & NEEDS_COUNTER
        ),
        "by_depth": counted_by("effort", profiles),
        "by_mines": counted_by("marks", profiles),
    }


def redeal(
    rule_set: freeplay.RuleSet, puzzle: Minefield, view: View, move: Move, rng: Random, budget: int
) -> Minefield:
    if not rules.targets(puzzle, view, move):
        return puzzle
    if view.strip(rules.COVERED + rules.FLAG):
        return freeplay.resolve(rule_set, puzzle, view, move, rng, budget)
    return freeplay.deal(rule_set, puzzle.size, puzzle.mines, (move.row, move.column), rng, budget)


MINESWEEPER = Game(
    slug="minesweeper",
    name="Minesweeper",
    marks=Tag("mines", "Mines", "How many mines the board hides."),
    effort=lambda size: "depth" if size.area <= EXACT_DEPTH_CELLS else "rounds",
    techniques=TECHNIQUES,
    traits=TRAITS,
    patterns=PATTERNS,
    legend=rules.LEGEND,
    read=Minefield.from_record,
    complete=complete,
    normalise=Minefield.normalised,
    shape=lambda puzzle: Shape(puzzle.size, None if puzzle.size.is_reserved else puzzle.mines),
    unspoiled=unspoiled,
    figures=lambda puzzle: {"3BV": puzzle.three_bv},
    least_copy=least_copy,
    certify=grading.certify,
    grade=partial(grading.certify, steps=False),
    check=checker.check,
    judge_patterns=judge_patterns,
    describe=lambda profile: {"needs_counter": bool(profile.traits & NEEDS_COUNTER)},
    survey=census.survey,
    key_of=census.key_of,
    puzzle_of=census.puzzle_of,
    tally=tally,
    lists=LISTS,
    bulk_lists=bulk_lists,
    exporting=EXPORTING,
    check_recipe=generator.check_recipe,
    generate=generator.generate,
    blank=lambda puzzle: rules.COVERED * puzzle.size.area,
    start=rules.start,
    apply=rules.apply,
    outcome=rules.outcome,
    solution=rules.solution,
    is_lost=rules.is_lost,
    ahead=ahead,
    dealt_once=freeplay.DEALT_ONCE,
    check_view=rules.check_view,
    rule_sets={rule_set.value: partial(redeal, rule_set) for rule_set in freeplay.RuleSet},
    sketch=sketch,
    keepsake=rules.start,
    printed=printed,
    editor=EDITOR,
    hint=hints.hint,
    slips=slips,
    step_on_offer=safe_step,
    drilling=DRILLING,
    walkthrough=hints.walkthrough,
    review=lambda puzzle, played, budget: review(
        puzzle, played.moves, budget, seconds=played.seconds, opened=played.opened
    ),
)
