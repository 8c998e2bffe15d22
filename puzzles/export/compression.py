"""Text as the bytes of a file."""

import zlib
from collections.abc import Iterable, Iterator

LEVEL = 5
# With this, zlib writes a gzip header that has no name or time, so equal text gives equal bytes.
GZIP_WINDOW = 16 + zlib.MAX_WBITS


def packed(texts: Iterable[str], *, gzipped: bool) -> Iterator[bytes]:
    data = map(str.encode, texts)
    if not gzipped:
        yield from data
        return
    packer = zlib.compressobj(LEVEL, wbits=GZIP_WINDOW)
    yield from map(packer.compress, data)
    yield packer.flush()
