"""XML as a tree that knows its line numbers. No DTD is ever read, and no entity declared."""

import re
from collections.abc import Callable
from html.entities import name2codepoint
from typing import Any, cast
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml.ElementTree import DefusedXMLParser, ParseError

from puzzles.formats.results import BadLine, one_line

MAX_ELEMENTS = 500_000

# No XML name holds a space, so this cannot collide with one of the file's own attributes.
_LINE = "line number"
_DECLARATION = re.compile(r"\A\s*<\?xml[^>\n]*>", re.IGNORECASE)
_NAMED_CHARACTER = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w{1,8});", re.DOTALL)


class _Builder(TreeBuilder):
    """Puts names in lower case, without their namespace, and notes each element's line."""

    current_line: Callable[[], int]
    elements = 0

    def start(self, tag: Any, attributes: dict[Any, Any], /) -> Element:
        self.elements += 1
        if self.elements > MAX_ELEMENTS:
            cause = f"the XML is over the limit of {MAX_ELEMENTS:,} elements"
            raise BadLine(self.current_line(), cause)
        plain = {name.lower(): value for name, value in attributes.items()}
        return super().start(_plain(tag), plain | {_LINE: str(self.current_line())})

    def end(self, tag: str, /) -> Element:
        return super().end(_plain(tag))


def _plain(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


def _numbered(match: re.Match[str]) -> str:
    """A named character by its number.

    The remote DTD would define HTML's characters, such as `&copy;`.
    """
    return f"&#{name2codepoint[match[1]]};" if match[1] in name2codepoint else match[0]


def parse_xml(text: str, first_line: int) -> Element:
    builder = _Builder()
    parser = DefusedXMLParser(target=builder)
    expat = cast(Any, parser).parser
    builder.current_line = lambda: first_line - 1 + expat.CurrentLineNumber

    def check_doctype(name: str, system: str, public: str, has_declarations: bool) -> None:
        if has_declarations:
            raise BadLine(builder.current_line(), "XML entities and inline DTDs are not allowed")

    expat.StartDoctypeDeclHandler = check_doctype
    try:
        # The text is decoded already, whatever encoding its declaration names.
        parser.feed(_NAMED_CHARACTER.sub(_numbered, _DECLARATION.sub("", text)))
        return parser.close()
    except ParseError as error:
        line = first_line - 1 + error.position[0]
        raise BadLine(line, f"not valid XML: {ErrorString(error.code)}") from error


def line_of(element: Element) -> int:
    return int(element.attrib[_LINE])


def text_of(element: Element | None) -> str:
    return "" if element is None else one_line("".join(element.itertext()))
