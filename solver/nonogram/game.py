"""Nonograms behind the interface that every game has."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from solver.game import Game
from solver.nonogram import checker, rules
from solver.nonogram.drills import DRILLING
from solver.nonogram.editor import EDITOR
from solver.nonogram.engine import grading
from solver.nonogram.explain import hints
from solver.nonogram.explain.review import review
from solver.nonogram.explain.slips import slips
from solver.nonogram.export import EXPORTING, LISTS, bulk_lists, least_copy, spoiled
from solver.nonogram.generate import census, generator
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.sketch import sketch
from solver.nonogram.techniques import TECHNIQUES, TRAITS
from solver.profile import Grade, Profile, Tag


def logic(profile: Profile) -> str:
    return "contradiction" if profile.grade is Grade.EVIL else "line"


def tally(profiles: Mapping[Profile, int]) -> dict[str, Any]:
    by_logic = {"line": 0, "contradiction": 0}
    for profile, count in profiles.items():
        by_logic[logic(profile)] += count
    return {"by_logic": by_logic}


NONOGRAM = Game(
    slug="nonogram",
    name="Nonogram",
    marks=Tag("filled", "Filled cells", "How many cells the picture fills."),
    techniques=TECHNIQUES,
    traits=TRAITS,
    legend=rules.LEGEND,
    read=Nonogram.from_record,
    complete=lambda record, budget: Nonogram.from_record(record),
    unspoiled=Nonogram.record,
    least_copy=least_copy,
    certify=grading.certify,
    grade=partial(grading.certify, steps=False),
    check=checker.check,
    describe=lambda profile: {"logic": logic(profile)},
    survey=census.survey,
    key_of=census.key_of,
    puzzle_of=census.puzzle_of,
    tally=tally,
    spoiled=spoiled,
    lists=LISTS,
    bulk_lists=bulk_lists,
    exporting=EXPORTING,
    check_recipe=generator.check_recipe,
    generate=generator.generate,
    blank=rules.start,
    start=rules.start,
    apply=rules.apply,
    outcome=rules.outcome,
    solution=grading.solution,
    sketch=sketch,
    keepsake=grading.solution,
    editor=EDITOR,
    hint=hints.hint,
    slips=slips,
    drilling=DRILLING,
    walkthrough=hints.walkthrough,
    review=lambda puzzle, played, budget: review(
        puzzle, played.moves, budget, seconds=played.seconds
    ),
)
