"""What a game's state and result say beyond its attempt's own fields."""

from django import template
from django.db.models import Min

from gallery.play.help import Had, help_in
from gallery.play.models import Attempt
from gallery.progress.models import Ledger
from gallery.progress.pace import TIMED, time_of
from gallery.site.templatetags.words import clock
from puzzles.models import PICTURES, Curation

register = template.Library()

PLAIN_FIGURES = ("Mistakes",)
"""The figures of a review that need no explaining, and so are in a result."""
FIGURE_WORDS = {
    "Mistakes": "Cells filled wrongly: {}",
    "Cells a minute": "Speed: {} cells settled each minute",
    "3BV cleared": "Reveals needed without flags (3BV): {}",
    "3BV/s": "Of those, each second (3BV/s): {}",
    "Efficiency": "Those over your moves (efficiency): {}",
}
"""By the labels that reviews are stored with."""


@register.filter
def plain_figures(attempt: Attempt) -> list[tuple[str, str]]:
    figures = attempt.review.get("figures", {})
    return [(label, figures[label]) for label in PLAIN_FIGURES if label in figures]


@register.filter
def figures_in_words(attempt: Attempt) -> list[str]:
    """Every figure of a review, in the order of FIGURE_WORDS, which a database may not keep."""
    figures = attempt.review.get("figures", {})
    known = [words.format(figures[one]) for one, words in FIGURE_WORDS.items() if one in figures]
    return known + [f"{one}: {figures[one]}" for one in figures if one not in FIGURE_WORDS]


@register.filter
def time_taken(attempt: Attempt) -> str:
    """An ended game's time as people read it, or nothing if it has none."""
    return clock(time) if (time := time_of(attempt)) else ""


@register.filter
def title_won(attempt: Attempt) -> str:
    """The title of the picture that a win has uncovered. Other wins cost no query."""
    if not attempt.number or not attempt.subject.startswith(f"{attempt.kind}/{PICTURES}/"):
        return ""
    curation = Curation.objects.filter(series=attempt.series_id, number=attempt.number).first()
    return (curation and curation.revealed_title) or "Untitled"


@register.filter
def help_taken(attempt: Attempt) -> Had | None:
    """The help that an ended game had, which prints as words. Other games cost no query."""
    return help_in(attempt) if attempt.helped else None


@register.filter
def has_reason(attempt: Attempt) -> bool:
    """Whether its game can say why it was lost."""
    return attempt.game.explaining.loss is not None


@register.filter
def best_among(attempt: Attempt) -> str:
    """What kind of game a win is the player's fastest of, if it beat an earlier one unaided."""
    if attempt.helped or not time_of(attempt):
        return ""
    if attempt.rule_set:
        wins = Attempt.objects.won().filter(player=attempt.player_id, subject=attempt.subject)
        others = wins.filter(TIMED, helped=False).exclude(pk=attempt.pk)
        best = others.aggregate(best=Min("milliseconds"))["best"]
        return "game of this kind" if best and attempt.elapsed < best else ""
    if attempt.series_id is None:
        return ""
    ledger = Ledger.objects.filter(player=attempt.player_id, series=attempt.series_id)
    for solved, bests in ledger.values_list("solved", "best"):
        for grade, best in bests.items():
            if best == [attempt.milliseconds, attempt.number] and solved[grade] > 1:
                return f"{grade} puzzle of this series without help"
    return ""
