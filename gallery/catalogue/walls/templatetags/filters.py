"""The filter panel's with-or-without rows. There are some forty, too many for a template's loop."""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString

from gallery.catalogue.walls.facets import Choice
from solver.core.profile import Tag

register = template.Library()


@register.simple_tag
def either_rows(rows: Iterable[tuple[Tag, Choice, Choice]], kind: str = "") -> SafeString:
    """`kind` keeps the ids apart where a pattern and a technique share a slug."""
    return SafeString(
        "\n".join(
            '<div class="either" data-either>'
            f'<span title="{escape(tag.idea)}">{escape(tag.name)}</span> '
            f"{_pill('with', kind, tag, having)} {_pill('without', kind, tag, lacking)}</div>"
            for tag, having, lacking in rows
        )
    )


def _pill(word: str, kind: str, tag: Tag, choice: Choice) -> str:
    slug = escape(tag.slug)
    return (
        f'<label class="pill{"" if choice.count else " none"}"><input type="checkbox" '
        f'id="{word}-{kind}{slug}" name="{choice.name}" value="{slug}"{" checked" * choice.chosen}>'
        f'{word}<span class="unseen"> {escape(tag.name)}</span> '
        f'<span class="count">{choice.count:,}</span></label>'
    )


@register.simple_tag
def number_options(numbers: Iterable[int], chosen: int) -> SafeString:
    return SafeString(
        "".join(f"<option{' selected' * (each == chosen)}>{each:d}</option>" for each in numbers)
    )
