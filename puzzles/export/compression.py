"""Text as the bytes of a file."""

import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from solver.runtime.runners import read_ahead

LEVEL = 5
# With this, zlib writes a gzip header that has no name or time, so equal text gives equal bytes.
GZIP_WINDOW = 16 + zlib.MAX_WBITS


def packed(texts: Iterable[str], *, gzipped: bool) -> Iterator[bytes]:
    data = map(str.encode, texts)
    if not gzipped:
        yield from data
        return
    packer = zlib.compressobj(LEVEL, wbits=GZIP_WINDOW)
    # Compressing costs more than writing the text did, and a second core can do it meanwhile.
    with ThreadPoolExecutor(1) as thread:
        for future in read_ahead(
            (thread.submit(packer.compress, each) for each in data), lambda: 2
        ):
            yield future.result()
    yield packer.flush()
