"""The catalogue of a scratch site, and the URLs that visitors ask it for."""

import json
from urllib.parse import urlencode

from puzzles.catalogue import Shelf
from puzzles.models import Puzzle, Series
from puzzles.publishing import census_series
from solver.core.grid import Size
from solver.core.profile import GRADES
from tests.benchmarks.scratch import insert
from tests.games import WITH_CENSUS
from tests.playing import generated

DISTINCT = 24


def censuses():
    return [census_series(game, Size(5, 5)) for game in WITH_CENSUS.values()]


def rows(slug, length, distinct=DISTINCT):
    """A series of rows, in which a few real puzzles repeat."""
    kind, shape = slug.split("/")
    series = Series.objects.create(kind=kind, shape=shape, count=length)
    few = [
        (json.dumps(one.record), one.profile.code, one.difficulty, one.patterns)
        for one in generated(slug, distinct)
    ]
    insert(
        Puzzle,
        ((number, f"{slug}/{number}", *few[number % distinct]) for number in range(1, length + 1)),
        number="?",
        fingerprint="?",
        record="?",
        code="?",
        difficulty="?",
        patterns="?",
        series_id=str(series.pk),
        published_at="datetime()",
    )
    return series


def any_filters(series, rng):
    """Any mix of filters. They are those of some puzzle, so that a wall is seldom empty."""
    entry, game = Shelf(series).entry(rng.randint(1, series.count)), series.game
    lacking = [
        tag for tag in game.techniques + game.traits if tag not in entry.techniques + entry.traits
    ]
    mix = {
        "grade": [entry.profile.grade.slug, rng.choice(list(GRADES))],
        "technique": [tag.slug for tag in entry.techniques if rng.random() < 0.5],
        "without": [tag.slug for tag in lacking if rng.random() < 0.3],
        "symmetry": [tag.slug for tag in entry.symmetries],
        game.marks.slug: entry.profile.marks,
        "difficulty": f"{rng.randint(1, entry.difficulty)}-{rng.randint(entry.difficulty, 100)}",
        "pattern": [tag.slug for tag in entry.patterns if rng.random() < 0.3],
        "without_pattern": [
            tag.slug for tag in game.patterns if tag not in entry.patterns and rng.random() < 0.1
        ],
        "sort": rng.choice(["hardest", "difficulty", "-difficulty"]),
    }
    return {name: value for name, value in mix.items() if rng.random() < 0.4}


def wall_url(series, rng, **fixed):
    """Any filters, at any depth."""
    query = any_filters(series, rng) | {"at": rng.randint(1, series.count)} | fixed
    return f"/{series.slug}/?{urlencode(query, doseq=True)}"


def next_url(series, rng, **fixed):
    query = any_filters(series, rng) | {"after": rng.randint(1, series.count)} | fixed
    return f"/{series.slug}/next/?{urlencode(query, doseq=True)}"
