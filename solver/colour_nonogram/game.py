"""Colour nonograms behind the interface that every game has."""

from functools import partial

from solver.colour_nonogram import checker, generator, rules
from solver.colour_nonogram.drills import DRILLING
from solver.colour_nonogram.editor import editor_with
from solver.colour_nonogram.engine import grading
from solver.colour_nonogram.explain import hints, naming, review
from solver.colour_nonogram.export import EXPORTING, least_copy
from solver.colour_nonogram.puzzle import SLUG, ColourNonogram
from solver.colour_nonogram.sketch import ruled_out, sketch
from solver.colour_nonogram.techniques import TECHNIQUES
from solver.core.palette import paints_of
from solver.game import Engine, Explaining, Game, Generator, Looks, Rules
from solver.nonogram.game import NONOGRAM

COLOUR_NONOGRAM = Game(
    slug=SLUG,
    name="Colour nonogram",
    plural="Colour nonograms",
    variant_of=NONOGRAM.slug,
    twist="Each block has a colour, and blocks of different colours may touch.",
    marks=NONOGRAM.marks,
    techniques=TECHNIQUES,
    traits=NONOGRAM.traits,
    read=ColourNonogram.from_record,
    complete=lambda record, budget: ColourNonogram.from_record(record),
    unspoiled=ColourNonogram.record,
    figures=lambda puzzle: {"Colours": len(puzzle.colours)},
    least_copy=least_copy,
    editor=editor_with(),
    drilling=DRILLING,
    rules=Rules(
        legend=rules.LEGEND,
        phrase=naming.phrase,
        blank=rules.start,
        start=rules.start,
        apply=rules.apply,
        outcome=rules.outcome,
        solution=grading.solution,
        check_view=rules.check_view,
        agrees=rules.agrees,
    ),
    engine=Engine(
        certify=grading.certify,
        grade=partial(grading.certify, steps=False),
        check=checker.check,
        describe=NONOGRAM.engine.describe,
    ),
    exporting=EXPORTING,
    generator=Generator(check_recipe=generator.check_recipe, generate=generator.generate),
    looks=Looks(
        sketch=sketch,
        keepsake=grading.solution,
        paints=lambda puzzle: paints_of(puzzle.colours),
        ruled_out=ruled_out,
    ),
    explaining=Explaining(
        hint=hints.hint, walkthrough=hints.walkthrough, review=review.review, slips=review.slips
    ),
)
