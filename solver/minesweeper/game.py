"""Minesweeper behind the interface that every game has."""

from dataclasses import replace
from functools import partial
from random import Random

from solver.core.certification import Record
from solver.core.grid import Size
from solver.core.limits import Meter, Refusal
from solver.core.play import Move, View
from solver.core.profile import Grade, Tag
from solver.core.records import list_of, size_of
from solver.game import Engine, Explaining, Game, Generator, Looks, Racing, Rules
from solver.generation.recipe import Recipe, Shape
from solver.minesweeper import checker, freeplay, rules
from solver.minesweeper.ahead import ahead
from solver.minesweeper.drills import DRILLING
from solver.minesweeper.editor import EDITOR
from solver.minesweeper.engine import grading
from solver.minesweeper.engine.board import EXACT_DEPTH_CELLS
from solver.minesweeper.explain import hints
from solver.minesweeper.explain.loss import loss
from solver.minesweeper.explain.review import review
from solver.minesweeper.explain.slips import safe_step, slips
from solver.minesweeper.export import EXPORTING, least_copy
from solver.minesweeper.generate import census, generator
from solver.minesweeper.paper import printed
from solver.minesweeper.patterns.judge import judge
from solver.minesweeper.patterns.named import PATTERNS
from solver.minesweeper.puzzle import SAFE, Minefield
from solver.minesweeper.sketch import sketch
from solver.minesweeper.techniques import NEEDS_COUNTER, TECHNIQUES, TRAITS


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


def redeal(
    rule_set: freeplay.RuleSet, puzzle: Minefield, view: View, move: Move, rng: Random, meter: Meter
) -> Minefield:
    if not rules.targets(puzzle, view, move):
        return puzzle
    if view.strip(rules.COVERED + rules.FLAG):
        return freeplay.resolve(rule_set, puzzle, view, move, rng, meter)
    return freeplay.deal(rule_set, puzzle.size, puzzle.mines, move[1:], rng, meter.left)


MINESWEEPER = Game(
    slug="minesweeper",
    name="Minesweeper",
    marks=Tag("mines", "Mines", "How many mines the board hides."),
    effort=lambda size: "depth" if size.area <= EXACT_DEPTH_CELLS else "rounds",
    techniques=TECHNIQUES,
    traits=TRAITS,
    patterns=PATTERNS,
    read=Minefield.from_record,
    complete=complete,
    normalise=Minefield.normalised,
    shape=lambda puzzle: Shape(puzzle.size, None if puzzle.size.is_reserved else puzzle.mines),
    unspoiled=unspoiled,
    figures=lambda puzzle: {"3BV": puzzle.three_bv},
    least_copy=least_copy,
    editor=EDITOR,
    drilling=DRILLING,
    racing=Racing(
        recipe=Recipe(Shape(Size(16, 16), 40), Grade.MEDIUM),
        difficulty=32,
        work=66,
        work_name="3BV",
        work_of=lambda puzzle: puzzle.three_bv,
        flag=rules.PLANT,
    ),
    rules=Rules(
        legend=rules.LEGEND,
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
    ),
    engine=Engine(
        certify=grading.certify,
        grade=partial(grading.certify, steps=False),
        check=checker.check,
        judge_patterns=judge_patterns,
        describe=lambda profile: {"needs_counter": bool(profile.traits & NEEDS_COUNTER)},
    ),
    census=census.SURVEYOR,
    exporting=EXPORTING,
    generator=Generator(
        check_recipe=generator.check_recipe,
        generate=generator.generate,
        tabulate=generator.tabulate,
    ),
    looks=Looks(
        sketch=sketch,
        keepsake=rules.solution,
        printed=printed,
    ),
    explaining=Explaining(
        hint=hints.hint,
        slips=slips,
        loss=loss,
        step_on_offer=safe_step,
        walkthrough=hints.walkthrough,
        review=lambda puzzle, played, budget: review(
            puzzle,
            played.moves,
            budget,
            seconds=played.seconds,
            opened=played.opened,
            rule_set=played.rule_set,
        ),
    ),
)
