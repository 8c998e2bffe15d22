import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from gallery.players.models import Player
from gallery.progress.models import Solve
from gallery.site.models import Throttle
from tests.community import guest, member, solve, stored_totals


def test_only_abandoned_guests_go_and_their_solves_stay(nonograms):
    long_ago = timezone.now() - timedelta(days=400)
    gone, regular, ada = guest(), guest(), member("ada")
    for number, player in enumerate((gone, regular, ada), 1):
        solve(player, nonograms, number, end=long_ago)
    solve(regular, nonograms, 4, end=timezone.now() - timedelta(days=40))
    Player.objects.update(created_at=long_ago)
    newcomer = guest()
    call_command("prune")
    assert set(Player.objects.all()) == {regular, ada, newcomer}
    call_command("prune", "--days", "30")
    assert set(Player.objects.all()) == {ada, newcomer}
    assert Solve.objects.count() == 4
    assert stored_totals()["ledgers"][nonograms.pk, None][0] == [1, 2, 3, 4]


def test_a_guest_who_lately_read_a_walkthrough_keeps_their_record(client, nonograms):
    client.post(f"/{nonograms.slug}/1/walkthrough/")
    Player.objects.update(created_at=timezone.now() - timedelta(days=400))
    call_command("prune")
    assert Player.objects.get().help.get().kind == "walkthrough"


def test_only_stale_sessions_and_throttles_go(db):
    for key, days in (("stale", -1), ("live", 1)):
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days))
        Throttle.objects.create(key=key, minute=time.time() // 60 + days)
    call_command("prune", "--days", "9" * 18)
    assert Session.objects.get().pk == Throttle.objects.get().pk == "live"


def test_no_days_at_all_are_refused(db):
    with pytest.raises(CommandError, match="from 1 up"):
        call_command("prune", "--days", "0")
