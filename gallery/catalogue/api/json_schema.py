"""Short ways to write JSON Schema."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from solver.core.profile import Tag

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}
URL: Schema = {"type": "string", "format": "uri"}
BOOLEAN: Schema = {"type": "boolean"}
FROM_ZERO: Schema = {"type": "integer", "minimum": 0}
FROM_ONE: Schema = {"type": "integer", "minimum": 1}


class Field(NamedTuple):
    schema: Schema
    meaning: str
    required: bool = True


def optional(schema: Schema, meaning: str) -> Field:
    return Field(schema, meaning, required=False)


def object_of(description: str, fields: Mapping[str, Field]) -> Schema:
    """It is left open, so that a client goes on working when a key is added. Tests close it."""
    return {
        "type": "object",
        "description": description,
        "properties": {
            name: field.schema | {"description": field.meaning} for name, field in fields.items()
        },
        "required": [name for name, field in fields.items() if field.required],
    }


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def enum_of(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(dict.fromkeys(map(str, values)))}


def slug_of(tags: Iterable[Tag]) -> Schema:
    return enum_of(tag.slug for tag in tags)


def list_of(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def or_null(schema: Schema) -> Schema:
    return schema | {"type": [schema["type"], "null"]}
