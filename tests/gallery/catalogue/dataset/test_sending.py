import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from gallery.catalogue.dataset import sending
from gallery.catalogue.dataset.sending import ROUTE, FileSender

DATA = b"0123456789"


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Gives the status, the headers and the pieces of the body; or None if the site was asked."""
    monkeypatch.setattr(sending, "PIECE", 4)
    (folder := tmp_path / "public").mkdir()
    for path in (folder / "a.gz", folder / "notes.txt", tmp_path / "private.gz"):
        path.write_bytes(DATA)

    def ask(name="a.gz", method="GET", *, leaves=False, **headers):
        sent = []

        async def site(scope, receive, send):
            sent.append(None)

        async def receive():
            return {"type": "http.disconnect"} if leaves else await asyncio.Future()

        async def send(message):
            sent.append(message)
            await asyncio.sleep(0)

        fields = [(key.replace("_", "-").encode(), text.encode()) for key, text in headers.items()]
        scope = {"path": f"{ROUTE}/{name}", "method": method, "headers": fields}
        # A browser test may have left an event loop running in this thread.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, FileSender(site, folder)(scope, receive, send)).result()
        start, *bodies = sent
        if start is None:
            return None
        assert leaves or not bodies[-1]["more_body"]
        told = {key.decode(): value.decode() for key, value in start["headers"]}
        return start["status"], told, b"".join(message["body"] for message in bodies)

    return ask


def test_a_file_comes_whole_with_its_length(ask):
    status, headers, body = ask()
    assert (status, headers["content-length"], body) == (200, "10", DATA)
    assert headers["accept-ranges"] == "bytes"
    assert ask(method="HEAD") == (200, headers, b"")


@pytest.mark.parametrize(
    ("wanted", "told", "part"),
    [
        ("3-", "3-9", b"3456789"),
        ("0-0", "0-0", b"0"),
        ("2-5", "2-5", b"2345"),
        ("8-" + "9" * 25, "8-9", b"89"),
        ("-3", "7-9", b"789"),
        ("-99", "0-9", DATA),
    ],
)
def test_a_range_is_sent(ask, wanted, told, part):
    status, headers, body = ask(range=f"bytes={wanted}")
    assert (status, headers["content-range"], body) == (206, f"bytes {told}/10", part)
    assert headers["content-length"] == str(len(part))


@pytest.mark.parametrize("wanted", ["10-", "9" * 25 + "-", "-0"])
def test_a_range_past_the_end_is_refused(ask, wanted):
    status, headers, body = ask(range=f"bytes={wanted}")
    assert (status, headers["content-range"], body) == (416, "bytes */10", b"")


@pytest.mark.parametrize(
    "header", ["bytes=5-2", "bytes=-", "bytes=0-1,4-5", "lines=1-2", "bytes=٣-"]
)
def test_a_range_that_is_not_understood_gets_the_whole_file(ask, header):
    assert ask(range=header) == ask()


@pytest.mark.parametrize("validator", ["etag", "last-modified"])
def test_a_download_resumes_only_while_the_file_is_the_same(ask, tmp_path, validator):
    seen = ask()[1][validator]
    assert ask(range="bytes=8-", if_range=seen)[::2] == (206, b"89")
    os.utime(tmp_path / "public" / "a.gz", (0, 0))
    assert ask(range="bytes=8-", if_range=seen)[::2] == (200, DATA)


def test_a_file_that_the_client_has_is_not_sent_again(ask):
    assert ask(if_none_match=ask()[1]["etag"])[::2] == (304, b"")


def test_no_more_is_read_for_a_client_that_has_left(ask):
    assert len(ask(leaves=True)[2]) < len(DATA)


@pytest.mark.parametrize(
    "name", ["b.gz", "notes.txt", "../private.gz", "", "a.gz/", "a\0.gz"], ids=ascii
)
def test_all_else_is_left_to_the_site(ask, name):
    assert ask(name) is None
    assert ask(method="POST") is None
