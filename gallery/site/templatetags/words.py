"""Small things that many pages print."""

from django import template
from django.conf import settings
from django.template import Context, TemplateDoesNotExist

register = template.Library()


@register.inclusion_tag("site/_icon.html")
def icon(name: str) -> dict[str, str]:
    return {"name": name}


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag(takes_context=True)
def include_if_present(context: Context, name: str) -> str:
    """For the words that a game may leave unwritten."""
    assert context.template, "a tag runs inside a template"
    try:
        found = context.template.engine.get_template(name)
    except TemplateDoesNotExist:
        return ""
    return found.render(context)


@register.filter
def clock(milliseconds: int) -> str:
    """A duration as people read it: 8.4 s, 2:05 or 1:02:05."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:02}"
    return f"{minutes}:{seconds:02}" if minutes else f"{milliseconds // 100 / 10} s"


@register.filter
def grouped(number: int) -> str:
    """A number as 1,234,567. Unlike `intcomma`, it is cheap enough for every count on a wall."""
    return f"{number:,}"
