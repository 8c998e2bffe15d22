"""Formats that are known and not read, so that a refusal can name one and say what to do."""

import re
from pathlib import PurePath
from typing import NamedTuple

from puzzles.formats.document import Document

_TO_RAWVF = "convert it to RAWVF, or save its board as MBF"
CONVERT = "make a puzzle of it in the editor, or with the convert command"


class Unread(NamedTuple):
    name: str
    advice: str
    signature: bytes = b""
    """A pattern that finds it in the file's bytes."""
    extension: str = ""
    """For one with no sure signature."""


UNREAD = (
    Unread("a Minesweeper Arbiter replay (.avf)", _TO_RAWVF, rb"Minesweeper Arbiter", ".avf"),
    Unread("a Viennasweeper replay (.rmv)", _TO_RAWVF, rb"\A\*rmv", ".rmv"),
    Unread("a Meta Minesweeper replay (.evf)", _TO_RAWVF, extension=".evf"),
    Unread("a Minesweeper Clone replay (.mvf)", _TO_RAWVF, extension=".mvf"),
    Unread("a JPEG image", CONVERT, rb"\A\xff\xd8\xff"),
    Unread("a GIF image", CONVERT, rb"\AGIF8[79]a"),
    Unread("a BMP image", CONVERT, rb"(?s)\ABM....\0\0\0\0"),
    Unread("a WebP image", CONVERT, rb"(?s)\ARIFF....WEBP"),
    Unread("a PDF document", "save the puzzle itself from the program that made it", rb"\A%PDF-"),
    Unread("a ZIP archive or a spreadsheet", "unpack it, or save it as text", rb"\APK\x03\x04"),
)


def cause_for(document: Document) -> str | None:
    """Why the file is not read, if it is in one of these formats."""
    extension = PurePath(document.name.lower().removesuffix(".gz")).suffix
    for each in UNREAD:
        is_signed = each.signature and re.search(each.signature, document.data)
        is_named = extension == each.extension != ""
        # A text file may well mention Arbiter, or keep the name of the replay that it came from.
        if (is_signed or is_named) and (not document.is_text or document.data[:5] == b"%PDF-"):
            return f"this is {each.name}, which is not read: {each.advice}"
    return None
