"""The decorator that compiles a hot loop once and caches the machine code."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.core import caching

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def _kernel_sources_digest(folder: Path) -> bytes:
    sources = (path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(b"".join(text for text in sources if b"@kernel" in text)).digest()


class _StampedByFolder:
    """Numba checks only a kernel's own file, and so would keep a caller of changed code."""

    _py_file: str

    def get_source_stamp(self) -> bytes:
        folder = Path(self._py_file).parent
        return _kernel_sources_digest(folder) + _kernel_sources_digest(Path(__file__).parent)


class ConfiguredCache(_StampedByFolder, caching.UserProvidedCacheLocator):  # type: ignore[misc]
    """In NUMBA_CACHE_DIR, where that is set."""


class PackageCache(_StampedByFolder, caching.InTreeCacheLocator):  # type: ignore[misc]
    """Beside the source, where that is writable."""


class UserCache(_StampedByFolder, caching.UserWideCacheLocator):  # type: ignore[misc]
    """In the user's cache folder."""


_LOCATORS = ",".join(
    f"{__name__}.{locator.__name__}" for locator in (ConfiguredCache, PackageCache, UserCache)
)


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: object) -> Callable[[Function], Function]: ...
def kernel(
    function: Function | None = None, /, **options: object
) -> Function | Callable[[Function], Function]:
    """Compile with numba, without the GIL so that threads can share the work."""

    def compile_cached(plain: Function) -> Function:
        usual, numba.config.CACHE_LOCATOR_CLASSES = numba.config.CACHE_LOCATOR_CLASSES, _LOCATORS
        try:
            return cast(Function, numba.njit(cache=True, nogil=True, **options)(plain))
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = usual

    return compile_cached(function) if function else compile_cached
