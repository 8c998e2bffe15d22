"""Showing whose a puzzle is."""

import re

from django import template

register = template.Library()

CREATIVE_COMMONS = re.compile(r"cc[- ](by(?:-nc)?(?:-sa|-nd)?)[- ]([1-4]\.0)")


@register.filter
def terms_url(licence: str) -> str:
    """Where the terms of a Creative Commons licence are. Those licences ask for a link to them."""
    match = CREATIVE_COMMONS.fullmatch(licence.lower())
    return f"https://creativecommons.org/licenses/{match[1]}/{match[2]}/" if match else ""
