"""Compiling a hot loop once, and caching the machine code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event, registry

from solver.runtime.sources import digest_of

Function = TypeVar("Function", bound=Callable[..., Any])

OUTER = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
"""Options for a kernel that allocates nothing: it then counts no references, and builds sooner."""
INNER = OUTER | {"no_cpython_wrapper": True}
"""The same for a kernel that only kernels call. Calling it from Python raises TypeError."""


class _StampedByImports:
    """Ties a kernel's cache to every module that its own imports.

    Numba checks only a kernel's own file, and so would keep a stale constant or callee.
    """

    def __init__(self, py_func: Callable[..., Any], py_file: str) -> None:
        super().__init__(py_func, py_file)  # type: ignore[call-arg]
        self._module = py_func.__module__

    def get_source_stamp(self) -> bytes:
        return digest_of(self._module)


class ConfiguredCache(_StampedByImports, caching.UserProvidedCacheLocator):  # type: ignore[misc]
    """In NUMBA_CACHE_DIR, where that is set."""


class PackageCache(_StampedByImports, caching.InTreeCacheLocator):  # type: ignore[misc]
    """Beside the source, where that is writable."""


class UserCache(_StampedByImports, caching.UserWideCacheLocator):  # type: ignore[misc]
    """In the user's cache folder."""


_LOCATORS = ",".join(
    f"{__name__}.{locator.__name__}" for locator in (ConfiguredCache, PackageCache, UserCache)
)


class _InnerKernel(registry.CPUDispatcher):  # type: ignore[misc]
    """It has no entry point for Python, and numba would jump to address zero."""

    def __call__(self, *arguments: object, **named: object) -> None:
        raise TypeError(f"{self.py_func.__qualname__} can only be called from another kernel")


def _widen_arguments(dispatcher: Any) -> None:
    """Have other kernels pass this one every integer as an int64.

    Numba would compile a callee again for each constant, and each width, of an integer.
    """
    template_for = dispatcher.get_call_template

    def widened(kind: Any) -> Any:
        is_signed = isinstance(kind, numba.types.Integer) and kind.signed
        return numba.int64 if is_signed else numba.types.unliteral(kind)

    dispatcher.get_call_template = lambda kinds, named: template_for([*map(widened, kinds)], named)


def kernel(**options: object) -> Callable[[Function], Function]:
    """Compile with numba's options, and without the GIL so that threads can share the work."""

    def compile_cached(plain: Function) -> Function:
        usual, numba.config.CACHE_LOCATOR_CLASSES = numba.config.CACHE_LOCATOR_CLASSES, _LOCATORS
        try:
            dispatcher = numba.njit(cache=True, nogil=True, **options)(plain)
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = usual
        if numba.config.DISABLE_JIT:
            return plain
        _widen_arguments(dispatcher)
        if options.get("no_cpython_wrapper"):
            dispatcher.__class__ = _InnerKernel
        return cast(Function, dispatcher)

    return compile_cached


class NotCached(Exception):
    """A kernel would have had to be compiled."""


class _Veto(event.Listener):  # type: ignore[misc]
    def on_start(self, compilation: Any) -> None:
        raise NotCached(compilation.data["dispatcher"].py_func.__qualname__)

    def on_end(self, compilation: Any) -> None: ...


@contextmanager
def cached_only() -> Iterator[None]:
    """Let kernels load from the cache, and raise NotCached at one that is not there."""
    with event.install_listener("numba:compile", _Veto()):
        yield
