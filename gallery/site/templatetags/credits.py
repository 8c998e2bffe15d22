"""Showing whose a puzzle is."""

import re

from django import template
from django.utils.html import format_html

register = template.Library()

CREATIVE_COMMONS = re.compile(r"cc[- ](by(?:-nc)?(?:-sa|-nd)?)[- ]([1-4]\.0)")


@register.filter
def linked_licence(licence: str) -> str:
    """A licence's name, as a link to its terms if it is one of Creative Commons, which ask that."""
    if not (match := CREATIVE_COMMONS.fullmatch(licence.lower())):
        return licence
    link = '<a href="https://creativecommons.org/licenses/{}/{}/" rel="license">{}</a>'
    return format_html(link, *match.groups(), licence)
