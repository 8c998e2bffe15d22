"""The game as the server holds it, which answers every batch of moves."""

from html import escape

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from gallery.play import timing
from gallery.play.models import Attempt

ACTIONS = ("moves", "hint", "why", "restart")


def state_of(attempt: Attempt, notice: str = "") -> str:
    """Most moves leave nothing to say, and so need no template."""
    if notice or attempt.is_over:
        return render_to_string("play/_state.html", {"attempt": attempt, "notice": notice})
    return f"<div {state_attributes(attempt)}></div>"


def state_attributes(attempt: Attempt) -> SafeString:
    """All that the page's script reads of a game."""
    data = {
        "view": attempt.view,
        "count": attempt.move_count,
        "ordinal": attempt.ordinal,
        "outcome": attempt.outcome,
        "elapsed": attempt.elapsed,
        "ahead": attempt.ahead,
    }
    if attempt.player_id:
        url = attempt.actions_url
        data |= {f"{action}-url": f"{url}{action}/" for action in ACTIONS}
    else:
        data["moves-url"] = f"{attempt.get_absolute_url()}moves/"
        data["shown"] = timing.stamp(attempt.subject)
    flags = {"started": attempt.started_at, "paused": attempt.paused_at, "ranked": attempt.ranked}
    valued = [f'data-{name}="{escape(str(value))}"' for name, value in data.items()]
    return SafeString(" ".join(valued + [f"data-{name}" for name, on in flags.items() if on]))
