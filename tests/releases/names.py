"""Prints every public function, class and method, with its arguments.

At a release: `python -m tests.releases.names > tests/releases/VERSION.names`, and again with
`tuples` into VERSION.tuples, for how many fields each named tuple unpacks to.
"""

import inspect
import os
import sys
from functools import cached_property
from importlib import import_module
from pathlib import Path

import django

PACKAGES = ("gallery", "puzzles", "solver")


def arguments_of(thing):
    """The names that a caller may give, in order. One with a default ends in `=`."""
    try:
        parameters = inspect.signature(getattr(thing, "py_func", thing)).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        each.name + "=" * (each.default is not each.empty)
        for each in parameters
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def length_of(thing):
    return getattr(thing, "released_fields", len(getattr(thing, "_fields", ())))


def _modules():
    for package in PACKAGES:
        for path in sorted(Path(package).rglob("*.py")):
            if "migrations" not in path.parts and path.stem != "__main__":
                yield import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))


def _public(module):
    for name, thing in vars(module).items():
        is_own = getattr(thing, "__module__", None) == module.__name__
        if is_own and not name.startswith("_") and getattr(thing, "__name__", None) == name:
            yield name, thing
            for member, value in vars(thing).items() if inspect.isclass(thing) else ():
                is_code = inspect.isfunction(value) or isinstance(
                    value, classmethod | staticmethod | property | cached_property
                )
                if is_code and not member.startswith("_"):
                    yield f"{name}.{member}", getattr(thing, member)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gallery.settings")
    django.setup()
    for module in _modules():
        for name, thing in _public(module):
            if sys.argv[1:] != ["tuples"]:
                print(module.__name__, name, *arguments_of(thing))
            elif length := length_of(thing):
                print(module.__name__, name, length)
