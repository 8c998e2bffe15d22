"""What a template cannot read from an OpenAPI document by itself."""

import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from gallery.catalogue.api.json_schema import Schema

register = template.Library()


@register.filter
def with_code(description: str) -> SafeString:
    """A description as HTML. Descriptions are Markdown, of which they use only `code`."""
    return SafeString(re.sub("`(.+?)`", r"<code>\1</code>", escape(description)))


@register.filter
def referent(schema: Schema) -> str:
    """The name of the object that a schema refers to, if it does."""
    return str(schema.get("$ref", "")).rpartition("/")[2]


@register.filter
def example(path: str, parameters: list[Schema]) -> str:
    return path.format_map({each["name"]: each.get("example") for each in parameters})


@register.filter
def choices(schema: Schema) -> list[object]:
    return list(schema.get("items", schema).get("enum", []))
