"""Players who win at a chosen pace and moment, and the totals that they leave."""

from collections import Counter
from datetime import timedelta
from unittest.mock import patch
from uuid import uuid4

import time_machine
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.utils import timezone

from gallery.community.rankings.models import BestTime
from gallery.play import attempts, presence, referee
from gallery.play.attempts import Subject
from gallery.play.freeplay.choices import RULE_SETS, Choice
from gallery.players.identity import guest_key
from gallery.players.models import Player
from gallery.progress import ledgers
from gallery.progress.models import Ledger, Tally
from puzzles.models import Curation
from solver.core.grid import Size
from solver.core.play import Move
from solver.minesweeper.puzzle import Minefield
from tests.playing import PASSWORD, entry_of, sign_in, winning_moves

# A Wednesday to come, so that whatever a test did before it set the clock is earlier.
NOW = timezone.now().replace(2098, 1, 8, 12, 0, 0, 0)
BEGINNER_BOARD = Minefield(Size(9, 9), "." * 54 + "*.*.*.*.*" + "." * 9 + "*.*.*.*.*", (0, 0))
"""Its 3BV is 18: one opening, and 17 cells below it."""


def member(name, **fields):
    return Player.objects.create(user=User.objects.create_user(name, password=PASSWORD), **fields)


def guest():
    return Player.objects.create()


def client_of(player):
    client = Client()
    if player.user:
        client.force_login(player.user)
    else:
        player.guest_key = guest_key(client.session.session_key)
        player.save(update_fields=["guest_key"])
    return client


def merge(visitor, account):
    sign_in(client_of(visitor), account.user)


def hide(series, *numbers):
    for number in numbers:
        Curation.objects.create(series=series, number=number, hidden=True)


def at(moment):
    return time_machine.travel(moment, tick=False)


def finish(attempt, moves, seconds, end):
    """Make the first move some seconds before the end, and the rest at the end."""
    with at(end - timedelta(seconds=seconds)):
        attempt = referee.play(attempt, attempt.move_count, moves[:1]).attempt
    if not attempt.is_over:
        with at(end):
            attempt = referee.play(attempt, attempt.move_count, moves[1:]).attempt
    assert attempt.outcome == "won"
    return attempt


def solve(player, series, number, seconds=60, end=None):
    """Unless told when, it ends a second after the player's last solve, or else now."""
    entry, last = entry_of(series, number), player.solves.last()
    end = end or (last.solved_at + timedelta(seconds=seconds + 1) if last else timezone.now())
    attempt = attempts.begin(player, Subject.of(entry))
    return finish(attempt, winning_moves(entry.game, entry.puzzle), seconds, end)


def deal_free(player, rule_set="no-guess", when=NOW):
    """A new Beginner game on BEGINNER_BOARD, just after its first click."""
    subject = Choice(RULE_SETS[rule_set], Size(9, 9), 10).subject
    attempt = attempts.restart(attempts.begin(player, subject))
    with at(when), patch("solver.minesweeper.freeplay.deal", return_value=BEGINNER_BOARD):
        return referee.play(attempt, 0, [Move("reveal", 0, 0)]).attempt


def clear_free(attempt, end=NOW, flags=0):
    """Plant some flags, and then reveal each safe cell that is left."""
    cells = list(enumerate(attempt.puzzle.layout))
    mines = [Move("flag", *divmod(cell, 9)) for cell, holds in cells if holds == "*"]
    safe = [Move("reveal", *divmod(cell, 9)) for cell, holds in cells[54:] if holds != "*"]
    with at(end):
        return referee.play(attempt, attempt.move_count, mines[:flags] + safe).attempt


def free_game(player, seconds, rule_set="no-guess", end=NOW, flags=0):
    return clear_free(deal_free(player, rule_set, end - timedelta(seconds=seconds)), end, flags)


def stored_totals():
    return {
        "ledgers": {
            (one.series_id, one.player_id): (
                sorted(ledgers.read(one).tolist()),
                *(one.solved, one.pure, one.best),
            )
            for one in Ledger.objects.filter(count__gt=0)
        },
        "tallies": _rows(Tally),
        "times": _rows(BestTime),
    }


def _rows(model):
    return {row[1:] for row in model.objects.values_list()}


def attend(series, sections=(1,), playing=()):
    """As if another worker streamed to a page in each of these sections."""
    presence.report(uuid4(), series, presence.Present(Counter(sections), Counter(playing)))


@transaction.atomic
def crowd_solves(series, numbers):
    """Far quicker than playing, but only the crowd's ledger knows of them."""
    ledgers.append(ledgers.crowd_ledger(series.pk), list(numbers))
