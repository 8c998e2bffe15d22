"""Nonograms behind the interface that every game has."""

from collections.abc import Mapping
from typing import Any

from solver.game import Game
from solver.nonogram import census, checker, generator, grading, hints, rules
from solver.nonogram.easel import EASEL
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.review import review
from solver.nonogram.sketch import sketch
from solver.nonogram.spelling import LISTS, spell, spoiled
from solver.nonogram.techniques import TECHNIQUES, TRAITS
from solver.profile import Grade, Profile, Tag
from solver.recipe import Shape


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
    effort=lambda size: "rounds",
    techniques=TECHNIQUES,
    traits=TRAITS,
    legend=rules.LEGEND,
    read=Nonogram.from_record,
    complete=lambda record, budget: Nonogram.from_record(record),
    normalise=lambda puzzle: puzzle,
    shape=lambda puzzle: Shape(puzzle.size),
    unspoiled=Nonogram.record,
    figures=lambda puzzle: {},
    certify=grading.certify,
    check=checker.check,
    describe=lambda profile: {"logic": logic(profile)},
    survey=census.survey,
    key_of=census.key_of,
    puzzle_of=census.puzzle_of,
    tally=tally,
    spoiled=spoiled,
    lists=LISTS,
    spell=spell,
    check_recipe=generator.check_recipe,
    generate=generator.generate,
    blank=rules.start,
    start=rules.start,
    apply=rules.apply,
    outcome=rules.outcome,
    solution=grading.solution,
    sketch=sketch,
    keepsake=grading.solution,
    easel=EASEL,
    hint=hints.hint,
    walkthrough=hints.walkthrough,
    review=lambda puzzle, played, budget: review(
        puzzle, played.moves, budget, seconds=played.seconds
    ),
)
