"""Which source files a module's behaviour rests on, found from its imports without running it."""

import ast
import hashlib
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec, resolve_name
from pathlib import Path

LIBRARIES = ("llvmlite", "numba", "numpy")
"""Their versions stand in for their sources."""
_IMPORT = re.compile(r"^ *((?:from \S+ )?import (?:\([^)]*\)|.*))", re.MULTILINE)


@cache
def digest_of(module: str) -> bytes:
    """It changes when the module does, or any that it imports, directly or not."""
    reached, pending = {module}, [module]
    while pending:
        fresh = set(_imports_of(pending.pop())) - reached
        reached |= fresh
        pending += fresh
    digest = hashlib.sha256(_library_versions().encode())
    for path in filter(None, map(_file_of, sorted(reached))):
        digest.update(path.read_bytes())
    return digest.digest()


@cache
def _library_versions() -> str:
    return " ".join(import_module(name).__version__ for name in LIBRARIES)


@cache
def _imports_of(module: str) -> list[str]:
    if not (path := _file_of(module)):
        return []
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    return [name for each in _import_statements(path) for name in _modules_in(each, package)]


def _import_statements(path: Path) -> Iterator[ast.Import | ast.ImportFrom]:
    """Only the lines that look like imports are parsed, which is much quicker than the whole."""
    for text in _IMPORT.findall(path.read_text("utf-8")):
        # A docstring's line may begin with the same word.
        with suppress(SyntaxError):
            nodes = ast.parse(text).body
            yield from (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))


def _modules_in(statement: ast.Import | ast.ImportFrom, package: str) -> list[str]:
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    parent = resolve_name("." * statement.level + (statement.module or ""), package)
    children = (f"{parent}.{alias.name}" for alias in statement.names)
    return [child if _file_of(child) else parent for child in children]


@cache
def _file_of(module: str) -> Path | None:
    top, *rest = module.split(".")
    if top in sys.stdlib_module_names or top in LIBRARIES:
        return None
    if top == "__main__":
        return Path(sys.modules[top].__file__ or "")
    if not (spec := find_spec(top)):
        return None
    places = [Path(folder, *rest) for folder in spec.submodule_search_locations or ()]
    files = [file for place in places for file in (place / "__init__.py", Path(f"{place}.py"))]
    if not rest and spec.origin:
        files = [Path(spec.origin)]
    return next((file for file in files if file.suffix == ".py" and file.is_file()), None)
