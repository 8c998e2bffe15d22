"""Nonograms behind the interface that every game has."""

from functools import partial

from solver.core.grid import Size
from solver.core.profile import Grade, Tag
from solver.game import Engine, Explaining, Game, Generator, Looks, Racing, Rules
from solver.generation.recipe import Recipe, Shape
from solver.nonogram import checker, rules
from solver.nonogram.drills import DRILLING
from solver.nonogram.editor import EDITOR
from solver.nonogram.engine import grading
from solver.nonogram.explain import hints
from solver.nonogram.explain.review import review
from solver.nonogram.explain.slips import slips
from solver.nonogram.export import EXPORTING, least_copy
from solver.nonogram.generate import census, generator
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.sketch import sketch
from solver.nonogram.techniques import TECHNIQUES, TRAITS, logic

NONOGRAM = Game(
    slug="nonogram",
    name="Nonogram",
    plural="Nonograms",
    marks=Tag("filled", "Filled cells", "How many cells the picture fills."),
    techniques=TECHNIQUES,
    traits=TRAITS,
    read=Nonogram.from_record,
    complete=lambda record, budget: Nonogram.from_record(record),
    unspoiled=Nonogram.record,
    least_copy=least_copy,
    editor=EDITOR,
    drilling=DRILLING,
    racing=Racing(
        recipe=Recipe(Shape(Size(10, 10)), Grade.MEDIUM),
        difficulty=37,
        work=47,
        work_name="Filled cells",
        work_of=lambda puzzle: sum(map(sum, puzzle.row_clues)),
    ),
    rules=Rules(
        legend=rules.LEGEND,
        blank=rules.start,
        start=rules.start,
        apply=rules.apply,
        outcome=rules.outcome,
        solution=grading.solution,
    ),
    engine=Engine(
        certify=grading.certify,
        grade=partial(grading.certify, steps=False),
        check=checker.check,
        describe=lambda profile: {"logic": logic(profile)},
    ),
    census=census.SURVEYOR,
    exporting=EXPORTING,
    generator=Generator(check_recipe=generator.check_recipe, generate=generator.generate),
    looks=Looks(sketch=sketch, keepsake=grading.solution),
    explaining=Explaining(
        hint=hints.hint,
        slips=slips,
        walkthrough=hints.walkthrough,
        review=lambda puzzle, played, budget: review(
            puzzle, played.moves, budget, seconds=played.seconds
        ),
    ),
)
