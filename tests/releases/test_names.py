"""A program written against a release keeps working. Never edit a release's list."""

import inspect
import pickle
import re
from enum import EnumType
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from solver import renames
from solver.games import GAMES
from tests.commands import ROOT
from tests.releases import certificates
from tests.releases.names import arguments_of, length_of


def released(suffix):
    files = sorted(Path(__file__).parent.glob(f"*.{suffix}"))
    return [line.split() for file in files for line in file.read_text().splitlines()]


def all_arguments_of(thing):
    """A constructor that takes `**options` passes them on to that of its base."""
    names = arguments_of(thing)
    for base in thing.__mro__ if inspect.isclass(thing) else ():
        if inspect.isfunction(construct := vars(base).get("__init__")):
            names += [name for name in arguments_of(construct)[1:] if name.endswith("=")]
            if not inspect.getfullargspec(construct).varkw:
                break
    return names


def fault_in(module, name, *arguments):
    try:
        thing = reduce(getattr, name.split("."), import_module(module))
    except (ImportError, AttributeError) as error:
        return str(error)
    # The arguments of an enumeration are Python's, and differ between its versions.
    if isinstance(thing, EnumType):
        return None
    now = all_arguments_of(thing)
    given = []
    for old in arguments:
        bare = old.rstrip("=")
        new = renames.FIELDS.get(f"{thing.__module__}.{name}.{bare}", bare)
        if f"{new}=" not in now and (old != bare or new not in now):
            return f"it no longer takes {old}"
        given.append(new)
    if needed := [each for each in now if not each.endswith("=") and each not in given]:
        return f"it now needs {needed}"
    return None


def test_every_released_function_and_class_is_at_its_old_path_and_takes_its_old_arguments():
    lines = released("names")
    assert len(lines) > 1000
    assert {" ".join(line[:2]): fault for line in lines if (fault := fault_in(*line))} == {}


def test_every_released_named_tuple_unpacks_as_it_did():
    old = {(module, name): int(length) for module, name, length in released("tuples")}
    assert len(old) > 50
    assert {key: length_of(getattr(import_module(key[0]), key[1])) for key in old} == old


def test_a_lost_name_or_argument_would_be_noticed():
    assert "no attribute" in fault_in("solver.easel", "Palette")
    assert fault_in("solver.grid", "cell_name", "row", "file") == "it no longer takes file"
    assert fault_in("solver.grid", "cell_name", "row") == "it now needs ['column']"


def test_an_old_path_gives_the_very_objects_of_the_new_one():
    from solver.minesweeper import grading
    from solver.minesweeper.engine import grading as moved
    from solver.minesweeper.engine import proceed, rounds

    assert grading.certify is moved.certify
    assert proceed is rounds.proceed
    assert pickle.loads(b"csolver.easel\nEasel\n.") is import_module("solver.editor").Editor


def test_a_star_import_from_an_old_path_has_the_old_names():
    names = {}
    exec("from gallery.curation.fortunes import *", names)
    assert {"Fortune", "fortunes_of"} <= names.keys()


def test_a_renamed_field_is_read_and_given_by_its_old_name():
    game = GAMES["nonogram"]
    fields = vars(game).copy()
    fields["easel"] = fields.pop("editor")
    assert type(game)(**fields).editor is game.easel is game.editor


def test_the_project_itself_uses_no_old_path():
    gone = [old for old in renames.MODULES if not import_module(old).__spec__.has_location]
    pattern = re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, gone))})(?!\w)")
    sources = [
        path for top in ("gallery", "puzzles", "solver") for path in ROOT.glob(f"{top}/**/*.py")
    ]
    assert gone
    assert [path for path in sources if pattern.search(path.read_text())] == []


@pytest.mark.parametrize(("series", "digest"), released("certificates"))
def test_the_released_samples_keep_their_certificates(series, digest):
    assert certificates.digest_of(series) == digest
