"""Keeps released import paths working, from the table in `renames.toml`.

A module at an old path, whether it still exists or is made up on the spot, looks up in the table
whatever it is asked for and does not have. The project itself uses only the present names.
"""

import sys
import tomllib
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

MODULES: dict[str, list[str]] = {
    old: [new] if isinstance(new, str) else new for old, new in _TABLE["modules"].items()
}
NAMES: dict[str, str] = _TABLE["names"]
FIELDS: dict[str, str] = _TABLE["fields"]

_AFFECTED = {
    *MODULES,
    *(old.rsplit(".", 1)[0] for old in NAMES),
    *(old.rsplit(".", 2)[0] for old in FIELDS),
}


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _AFFECTED:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that an upgrade left with only bytecode in it is found, and has no loader.
        if spec is None or spec.loader is None:
            is_package = any(old.startswith(f"{name}.") for old in MODULES)
            return ModuleSpec(name, _Loader(None), is_package=is_package)
        spec.loader = _Loader(spec.loader)
        return spec


class _Loader(Loader):
    """Runs a module's source, if it has any, and then gives it its old names."""

    def __init__(self, source: Loader | None) -> None:
        self._source = source

    def __getattr__(self, name: str) -> Any:
        # Tracebacks and `inspect` ask a module's loader for its source.
        return getattr(self._source, name)

    def exec_module(self, module: ModuleType) -> None:
        if self._source:
            self._source.exec_module(module)
        else:
            vars(module)["__all__"] = _public_names(module.__name__)
        vars(module)["__getattr__"] = partial(_look_up, module)
        for old, new in FIELDS.items():
            path, owner, field = old.rsplit(".", 2)
            if path == module.__name__:
                _alias_field(getattr(module, owner), field, new)


def _public_names(path: str) -> list[str]:
    kept = [name for new in MODULES.get(path, ()) for name in vars(import_module(new))]
    renamed = [old.rsplit(".", 1)[1] for old in NAMES if old.rsplit(".", 1)[0] == path]
    return [name for name in kept + renamed if not name.startswith("_")]


def _look_up(module: ModuleType, name: str) -> Any:
    old = f"{module.__name__}.{name}"
    if old in NAMES:
        return resolve_name(NAMES[old])
    # `from package import submodule` asks here first, and must be left to the import system.
    is_submodule = old in MODULES or PathFinder.find_spec(old, vars(module).get("__path__", []))
    if not (is_submodule or name.startswith("_")):
        for successor in map(import_module, MODULES.get(module.__name__, ())):
            if name in vars(successor):
                return getattr(successor, name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def _alias_field(owner: Any, old: str, new: str) -> None:
    """Let a field be read, and passed to the constructor, under its old name."""
    construct: Callable[..., None] = owner.__init__

    @wraps(construct)
    def construct_with_old_name(*arguments: Any, **named: Any) -> None:
        if old in named:
            named[new] = named.pop(old)
        construct(*arguments, **named)

    owner.__init__ = construct_with_old_name
    setattr(owner, old, property(lambda instance: getattr(instance, new)))
