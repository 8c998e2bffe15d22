"""What the gateway and a worker say to each other: plain values, each after its length.

A worker connects and says the password. It is then sent one request at a time, and answers with
a head, pieces of the body, and None.
"""

import marshal
import secrets
import socket
from collections.abc import Iterator
from io import BufferedIOBase
from typing import Any, NamedTuple, Self

Environ = dict[str, Any]
Headers = list[tuple[str, str]]

LENGTH_BYTES = 4


class Meeting(NamedTuple):
    """Where workers find the gateway. The supervisor holds it open, so either side may restart."""

    listener: socket.socket
    password: bytes

    @classmethod
    def open(cls) -> Self:
        return cls(socket.create_server(("127.0.0.1", 0)), secrets.token_bytes())

    def join(self) -> socket.socket:
        link = socket.create_connection(self.listener.getsockname())
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        link.sendall(self.password)
        return link


def packed(value: Any) -> bytes:
    data = marshal.dumps(value)
    return len(data).to_bytes(LENGTH_BYTES) + data


def read_each(stream: BufferedIOBase) -> Iterator[Any]:
    """The values on a stream, until it ends."""
    while length := int.from_bytes(stream.read(LENGTH_BYTES)):
        if len(data := stream.read(length)) < length:
            return
        yield marshal.loads(data)


def take_whole(received: bytearray) -> Iterator[Any]:
    """The values that have arrived whole, which are taken out."""
    while (end := LENGTH_BYTES + int.from_bytes(received[:LENGTH_BYTES])) <= len(received):
        value = marshal.loads(received[LENGTH_BYTES:end])
        del received[:end]
        yield value
