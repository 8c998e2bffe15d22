"""An OpenAPI document, laid out as the sections and rows of a page."""

from typing import NamedTuple

from gallery.catalogue.api.json_schema import Schema


class Type(NamedTuple):
    """Such as "list of Step, or null"."""

    name: str
    is_object: bool = False
    """Whether the page has a section of this name to link to."""
    prefix: str = ""
    notes: tuple[str, ...] = ()


class Row(NamedTuple):
    """A parameter or a field."""

    name: str
    type: Type
    required: bool
    meaning: list[str]
    choices: list[object]


class Endpoint(NamedTuple):
    anchor: str
    path: str
    summary: str
    example: str
    answer: Type
    rows: list[Row]


class Object(NamedTuple):
    name: str
    description: str
    rows: list[Row]


class Reference:
    def __init__(self, document: Schema) -> None:
        self.document = document
        self.introduction = _with_code(document["info"]["description"])

    def endpoints(self) -> list[Endpoint]:
        return [self._endpoint(path, item["get"]) for path, item in self.document["paths"].items()]

    def objects(self) -> list[Object]:
        return [
            Object(name, schema["description"], _fields(schema))
            for name, schema in self.document["components"]["schemas"].items()
        ]

    def errors(self) -> list[tuple[str, Schema]]:
        """Each status that an endpoint refuses with, and its response."""
        responses = self.document["components"]["responses"]
        found = {
            status: responses[_name_in(response)]
            for item in self.document["paths"].values()
            for status, response in item["get"]["responses"].items()
            if "$ref" in response
        }
        return sorted(found.items())

    def _endpoint(self, path: str, operation: Schema) -> Endpoint:
        given = operation["parameters"]
        parts = {each["name"]: each["example"] for each in given if each["in"] == "path"}
        return Endpoint(
            anchor=operation["operationId"],
            path=path,
            summary=operation["summary"],
            example=self.document["servers"][0]["url"] + path.format_map(parts),
            answer=_type_of(operation["responses"]["200"]["content"]["application/json"]["schema"]),
            rows=[
                _row(each["name"], each["schema"], each["description"], "required" in each)
                for each in given
            ],
        )


def _fields(schema: Schema) -> list[Row]:
    return [
        _row(name, field, field["description"], name in schema["required"])
        for name, field in schema["properties"].items()
    ]


def _row(name: str, schema: Schema, meaning: str, required: bool) -> Row:
    choices = schema.get("items", schema).get("enum", [])
    return Row(name, _type_of(schema), required, _with_code(meaning), choices)


def _type_of(schema: Schema) -> Type:
    if "$ref" in schema:
        return Type(_name_in(schema), is_object=True)
    kind, *others = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    notes = [f"or {other}" for other in others]
    if "maximum" in schema:
        notes.append(f"{schema['minimum']} to {schema['maximum']:,}")
    if "default" in schema:
        notes.append(f"{schema['default']} by default")
    if kind != "array":
        return Type(kind, notes=tuple(notes))
    item = _type_of(schema["items"])
    return item._replace(prefix=f"list of {item.prefix}", notes=(*item.notes, *notes))


def _name_in(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _with_code(text: str) -> list[str]:
    """Prose and code by turns. The descriptions are Markdown, of which they use only `code`."""
    return text.split("`")
