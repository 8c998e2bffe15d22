"""XML as a tree that knows its line numbers. No DTD is ever read, and no entity declared."""

from html.entities import entitydefs
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from puzzles.formats.results import BadLine, short_text

# No XML name holds a space, so this cannot collide with one of the file's own attributes.
_LINE = "line number"


def parse_xml(source: bytes | str, first_line: int) -> Element:
    """The root element. Names are put in lower case, and lose their prefix."""
    builder, parser = TreeBuilder(), expat.ParserCreate()

    def line() -> int:
        return first_line - 1 + parser.CurrentLineNumber

    def start(tag: str, attributes: dict[str, str]) -> None:
        plain = {name.lower(): value for name, value in attributes.items()}
        builder.start(tag.rpartition(":")[2].lower(), plain | {_LINE: str(line())})

    def check_doctype(name: str, system: object, public: object, has_declarations: bool) -> None:
        if has_declarations:
            raise BadLine(line(), "XML entities and inline DTDs are not allowed")

    def add_entity(name: str, is_parameter: bool) -> None:
        """The unread DTD would define HTML's characters, such as `&copy;`."""
        if name not in entitydefs:
            raise BadLine(line(), "not valid XML: undefined entity")
        builder.data(entitydefs[name])

    parser.UseForeignDTD(True)
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, builder.end
    parser.CharacterDataHandler, parser.SkippedEntityHandler = builder.data, add_entity
    parser.StartDoctypeDeclHandler = check_doctype
    try:
        parser.Parse(source, True)
    except BadLine:
        raise
    except expat.ExpatError as error:
        raise BadLine(line(), f"not valid XML: {expat.ErrorString(error.code)}") from error
    except (LookupError, ValueError) as error:
        cause = f"the declared encoding is not read ({error}): save the file as UTF-8"
        raise BadLine(first_line, cause) from error
    finally:
        # The handlers refer to the parser, and that cycle would keep the tree in memory.
        parser.StartElementHandler = parser.StartDoctypeDeclHandler = None
        parser.SkippedEntityHandler = None
    return builder.close()


def line_of(element: Element) -> int:
    return int(element.attrib[_LINE])


def text_of(element: Element | None) -> str:
    return "" if element is None else short_text("".join(element.itertext()))
