"""Numba's side of a kernel: how it is typed, and where its machine code is cached."""

from collections.abc import Callable
from typing import Any

import numba
from numba.core import caching, registry
from numba.core.runtime import rtsys

from solver.runtime.sources import digest_of


class _StampedByImports:
    """Ties a kernel's cache to every module that its own imports.

    Numba checks only a kernel's own file, and so would keep a stale constant or callee.
    """

    def __init__(self, py_func: Callable[..., Any], py_file: str) -> None:
        super().__init__(py_func, py_file)  # type: ignore[call-arg]
        self._module = py_func.__module__

    def get_source_stamp(self) -> bytes:
        return digest_of(self._module)


class _Configured(_StampedByImports, caching.UserProvidedCacheLocator):  # type: ignore[misc]
    """In NUMBA_CACHE_DIR, where that is set."""


class _InPackage(_StampedByImports, caching.InTreeCacheLocator):  # type: ignore[misc]
    """Beside the source, where that is writable."""


class _OfUser(_StampedByImports, caching.UserWideCacheLocator):  # type: ignore[misc]
    """In the user's cache folder."""


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Configured, _InPackage, _OfUser)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Storage

    def __init__(self, plain: Callable[..., Any], at_miss: Callable[[], None]) -> None:
        super().__init__(plain)
        self._at_miss = at_miss
        # Numba checks this before it unpickles an index, which may name a class that has moved.
        self._cache_file._version = digest_of(plain.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba would first import all that it can compile. Machine code needs only its runtime."""
        rtsys.initialize(context)
        if (loaded := self._load_overload(signature, context)) is None:
            self._at_miss()
        return loaded


class _Dispatcher(registry.CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, kinds: Any, named: Any) -> Any:
        """Have other kernels pass this one every integer as an int64.

        Numba would compile a callee again for each constant, and each width, of an integer.
        """
        return super().get_call_template([*map(_widened, kinds)], named)


class _InnerDispatcher(_Dispatcher):
    """It has no entry point for Python, and numba would jump to address zero."""

    def __call__(self, *arguments: object, **named: object) -> None:
        raise TypeError(f"{self.py_func.__qualname__} can only be called from another kernel")


def _widened(kind: Any) -> Any:
    is_signed = isinstance(kind, numba.types.Integer) and kind.signed
    return numba.int64 if is_signed else numba.types.unliteral(kind)


def dispatcher_of(
    plain: Callable[..., Any], options: dict[str, object], at_miss: Callable[[], None]
) -> Any:
    """`at_miss` is called before each compilation, and may refuse it by raising."""
    if numba.config.DISABLE_JIT:
        return plain
    dispatcher = numba.njit(nogil=True, **options)(plain)
    dispatcher.__class__ = _InnerDispatcher if options.get("no_cpython_wrapper") else _Dispatcher
    dispatcher._cache = _Cache(plain, at_miss)
    return dispatcher
