"""Answering drills through the site, as the page would."""

from gallery.learn.training.forms import Ticket
from solver.core.play import Move
from tests.playing import HTMX


def ask(client, kind, query=""):
    """The context of a drill's page."""
    return client.get(f"/train/{kind}/{query}", headers=HTMX).context


def ticket_for(drill, topic=None, query=""):
    return {"drill": drill, "ticket": Ticket.issue(drill.address, topic, query)}


def right_move(drill):
    return next(iter(drill.drilling.moves_of(drill.round.steps[0])))


def wrong_move(drill):
    move = right_move(drill)
    denied = (action.slug for action in drill.actions if action.denial == move.action)
    other = next(denied, None) or next(a.slug for a in drill.actions if a.slug != move.action)
    return Move(other, move.row, move.column)


def reply(client, page, move):
    fields = {"ticket": page["ticket"].signed} | (move._asdict() if move else {})
    return client.post(f"/train/{page['drill'].entry.series.kind}/answer/", fields, headers=HTMX)


def drill_once(client, kind, right, query=""):
    page = ask(client, kind, query)
    return reply(client, page, (right_move if right else wrong_move)(page["drill"])).context
