"""The rows of the long tables on /me/. A template's loops would take a fifth of the page's time."""

from collections.abc import Sequence

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from gallery.community.me.skills import GradeProgress
from gallery.learn.ratings.strengths import Strength
from gallery.site.templatetags.words import clock

register = template.Library()


@register.filter
def strength_rows(strengths: Sequence[Strength], drills: str) -> SafeString:
    rows = []
    for one in strengths:
        if (percent := one.percent) is None:
            share = '<small class="faint">too few to tell</small>'
        else:
            gauge = f'<span class="gauge" style="--share: {percent}%"></span>'
            share = f'{gauge} <span class="percent">{percent}%</span>'
        link = f'<a href="{escape(drills + one.topic.query)}">{escape(one.topic.name)}</a>'
        rows.append(_row(link, one.found, one.met, share))
    return SafeString("".join(rows))


@register.filter
def grade_rows(grades: Sequence[GradeProgress], series_url: str) -> SafeString:
    rows = []
    for grade, solved, total, milliseconds, number in grades:
        best = '<span class="faint">–</span>' if milliseconds is None else clock(milliseconds)
        if number:
            best = f'<a href="{escape(series_url)}{number}/">{best}</a>'
        if total:
            rows.append(_row(f'<span class="grade {grade}">{grade}</span>', solved, total, best))
    return SafeString("".join(rows))


def _row(heading: str, part: int, whole: int, last: str) -> str:
    return (
        f'<tr><th scope="row">{heading}</th>'
        f'<td class="numeric">{part:,} <span class="faint">of {whole:,}</span></td>'
        f'<td class="numeric">{last}</td></tr>'
    )
