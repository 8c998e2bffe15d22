from datetime import date

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.transaction import TransactionManagementError

from gallery.learn.ratings.models import Rating
from gallery.players.models import Player
from gallery.progress.models import Tally
from puzzles.statements import execute, upsert

pytestmark = pytest.mark.django_db


def test_a_new_row_learns_its_id_and_is_then_updated_in_place():
    Rating.objects.create(player=Player.objects.create(), kind="nonogram")
    rating = Rating(player=Player.objects.create(), kind="nonogram", skills={"é%s": [1, 0]})
    upsert(rating)
    rating.value = 1234.5
    upsert(rating)
    stored = Rating.objects.get(player=rating.player)
    assert (stored.pk, stored.value, stored.skills) == (rating.pk, 1234.5, {"é%s": [1, 0]})


def test_a_row_whose_key_is_taken_changes_only_the_named_fields():
    key = {"player": Player.objects.create(), "span": "week", "start": date(2031, 5, 5)}
    Tally.objects.create(**key, solves=1, ranked=1, firsts=1)
    upsert(Tally(**key, solves=2, ranked=2, firsts=2), list(key), ["solves"])
    assert list(Tally.objects.values_list("solves", "ranked")) == [(2, 1)]


def test_another_constraint_raises_djangos_own_error():
    player = Player.objects.create()
    upsert(Rating(player=player, kind="nonogram"))
    with pytest.raises(IntegrityError), transaction.atomic():
        upsert(Rating(player=player, kind="nonogram"))


def test_per_cent_signs_mean_what_they_do_to_django():
    assert list(execute(connection, "SELECT '100%%s', %s", ["%s"]).fetchall()) == [("100%s", "%s")]


def test_a_statement_is_counted_by_whoever_watches(django_assert_num_queries):
    with django_assert_num_queries(1):
        execute(connection, "SELECT %s", [1])


def test_a_broken_transaction_runs_nothing_more():
    with transaction.atomic():
        transaction.set_rollback(True)
        with pytest.raises(TransactionManagementError):
            execute(connection, "SELECT %s", [1])
