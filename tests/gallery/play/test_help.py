"""The one record of help, and what follows from it."""

import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from gallery.learn.ratings.models import Rating
from gallery.learn.training import answering
from gallery.learn.training.drill import Drill
from gallery.learn.tutorial.tutorials import TUTORIALS
from gallery.play import timing
from gallery.play.help import help_had, note_help
from gallery.play.models import Attempt, Help, HelpKind
from gallery.progress.models import Solve
from tests.community import at, client_of, guest, member, merge, solve
from tests.playing import entry_of, win, winning_moves

HOUR = timedelta(hours=1)


def deliver(client, subject, **more):
    moves = winning_moves(subject.game, subject.puzzle)
    path = subject.get_absolute_url().strip("/")
    game = {"id": str(uuid4()), "subject": path, "first": 0, "moves": moves, **more}
    return client.post("/attempts/", {"games": json.dumps([game])}, follow=True)


def test_help_is_named_by_its_kinds_and_a_step_counts_once(db):
    ada = member("ada")
    assert not help_had(ada.pk, "a/1")
    for kind, mark in [
        ("answer", ""),
        ("hint", "x"),
        ("hint", "y"),
        ("review", "y"),
        ("drill", "z"),
    ]:
        note_help(ada.pk, HelpKind(kind), "a/1", mark=mark)
    assert str(help_had(ada.pk, "a/1")) == "2 hints, 1 step from a drill and the answer"
    assert not help_had(ada.pk, "a/2")
    assert not help_had(guest().pk, "a/1")


def test_a_step_shown_by_a_drill_earns_no_badge_and_no_rating(series):
    ada, entry = member("ada"), entry_of(series)
    skipped = answering.Reply(move=None, right=False, topic=None, is_named=False, took=HOUR)
    answering.answer(ada, Drill.all_of(entry)[0], skipped)
    result = win(client_of(ada), entry).text
    assert "You had 1 step from a drill." in result
    assert "Pure logic" not in result
    assert (ada.solves.get().pure, Rating.objects.get().results) == (False, 1)


@pytest.mark.parametrize("finish", [win, deliver])
@pytest.mark.parametrize("tutorial", TUTORIALS.values(), ids=TUTORIALS)
def test_the_first_puzzle_does_not_tell_off_a_newcomer(client, db, tutorial, finish):
    result = finish(client, tutorial).text
    assert "That was a whole puzzle" in result
    assert not any(words in result for words in ("No badge", "You had", "Pure logic"))
    assert Help.objects.get().kind == "coach"


@pytest.mark.parametrize(("hours_ago", "pure"), [(3, False), (1, True)])
def test_a_win_made_offline_answers_only_for_help_taken_before_it(nonograms, hours_ago, pure):
    ada, entry, now = member("ada"), entry_of(nonograms), timezone.now()
    with at(now - 4 * HOUR):
        shown = timing.stamp(entry.address)
    note_help(ada.pk, HelpKind.WALKTHROUGH, entry.address, at=now - hours_ago * HOUR)
    deliver(client_of(ada), entry, shown=shown, ago=2 * 3_600_000)
    assert Solve.objects.values_list("pure", "helped").get() == (pure, not pure)


def test_a_merge_keeps_each_step_once_at_its_earliest_and_names_it_in_the_result(nonograms):
    ada, visitor, entry = member("ada"), guest(), entry_of(nonograms)
    note_help(visitor.pk, HelpKind.HINT, entry.address, mark="x")
    note_help(visitor.pk, HelpKind.ANSWER, entry.address)
    solve(ada, nonograms, 1)
    note_help(ada.pk, HelpKind.HINT, entry.address, mark="x")
    merge(visitor, ada)
    assert ada.help.count() == Help.objects.count() == 2
    assert Attempt.objects.values_list("helped", "pure").get() == (True, False)
    assert ada.solves.values_list("helped", "spoiled").get() == (True, True)
    assert "You had 1 hint and the answer." in client_of(ada).get(entry.get_absolute_url()).text


def test_help_is_in_a_download_and_goes_with_its_player(db):
    ada = member("ada")
    note_help(ada.pk, HelpKind.HINT, "a/1", mark="x")
    [row] = json.loads(b"".join(client_of(ada).get("/me/data/").streaming_content))["help"]
    assert (row["puzzle"], row["kind"]) == ("a/1", "hint")
    ada.delete()
    assert not Help.objects.exists()
