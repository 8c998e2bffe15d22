"""Marking a hot loop, which is compiled once and then loaded from a cache.

Numba is slow to import, so nothing imports it until a kernel is called.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import update_wrapper
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

OUTER = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
"""Options for a kernel that allocates nothing: it then counts no references, and builds sooner."""
INNER = OUTER | {"no_cpython_wrapper": True}
"""The same for a kernel that only kernels call. Calling it from Python raises TypeError."""

_extensions: list[Callable[[], object]] = []
_vetoes: list[None] = []


class NotCached(Exception):
    """A kernel would have had to be compiled."""


class Kernel:
    """Stands for numba's dispatcher, which it makes at the first use."""

    def __init__(self, plain: Callable[..., Any], options: dict[str, object]) -> None:
        update_wrapper(self, plain)
        # Numba reads these two, under these names, to inline a kernel.
        self.py_func, self.targetoptions = plain, options
        self._dispatcher: Any = None

    @property
    def dispatcher(self) -> Any:
        if self._dispatcher is None:
            from solver.runtime.dispatchers import dispatcher_of

            self._dispatcher = dispatcher_of(self.py_func, self.targetoptions, self._prepare)
        return self._dispatcher

    @property
    def _numba_type_(self) -> Any:
        """What numba takes this for, when another kernel calls it."""
        return self.dispatcher._numba_type_

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return (self._dispatcher or self.dispatcher)(*arguments, **named)

    def __reduce__(self) -> str:
        return self.py_func.__qualname__

    def _prepare(self) -> None:
        """Called when the kernel is not in the cache, and is about to be compiled."""
        if _vetoes:
            raise NotCached(self.py_func.__qualname__)
        while _extensions:
            _extensions.pop(0)()


def kernel(**options: object) -> Callable[[Function], Function]:
    """Compile with numba's options, and without the GIL so that threads can share the work."""

    def mark(plain: Function) -> Function:
        return cast(Function, Kernel(plain, options))

    return mark


def before_compiling(extend: Callable[[], object]) -> None:
    """Have a function extend numba, once, before the next kernel is compiled."""
    _extensions.append(extend)


def jitable(plain: Function) -> Function:
    """Let kernels call a function that Python goes on calling as it is."""

    @before_compiling
    def register() -> None:
        from numba.extending import register_jitable

        register_jitable(plain)

    return plain


@contextmanager
def cached_only() -> Iterator[None]:
    """Let kernels load from the cache, and raise NotCached at one that is not there."""
    _vetoes.append(None)
    try:
        yield
    finally:
        _vetoes.pop()
