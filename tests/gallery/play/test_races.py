"""A game goes on in one tab while its player signs in, or leaves, in another."""

import pytest
from django.db.models.signals import pre_delete
from django.test import Client

from gallery.play import attempts, referee
from gallery.play.attempts import Subject
from gallery.play.models import Attempt
from gallery.players.identity import meeting
from gallery.players.models import Player
from gallery.progress.models import Solve
from gallery.site.errors import Problem
from tests.playing import entry_of, send, sign_in, winning_moves
from tests.racing import interrupted


@pytest.fixture
def entry(mines):
    return entry_of(mines)


@pytest.fixture
def attempt(client, entry):
    send(client, entry, [])
    return Attempt.objects.select_related("player").get()


def finish(attempt):
    return referee.play(attempt, 0, winning_moves(attempt.game, attempt.puzzle))


@pytest.mark.django_db(transaction=True)
def test_a_win_during_a_sign_in_goes_to_the_account(client, attempt, ada):
    player = Player.objects.create(user=ada)
    interrupted(lambda: sign_in(client, ada), meeting, lambda: finish(attempt)).result()
    assert Solve.objects.get().player == Attempt.objects.get().player == player


@pytest.mark.django_db(transaction=True)
def test_a_restart_during_a_sign_in_is_refused_and_the_game_kept(client, attempt, ada):
    player = Player.objects.create(user=ada)
    rival = interrupted(lambda: sign_in(client, ada), meeting, lambda: attempts.restart(attempt))
    assert isinstance(rival.exception(), Problem)
    assert player.attempts.get().current


@pytest.mark.django_db(transaction=True)
def test_a_win_during_the_deletion_of_its_player_is_refused(client, attempt):
    def leave():
        assert client.post("/me/delete/", {"sure": "on"}).status_code == 302

    rival = interrupted(leave, pre_delete, lambda: finish(attempt))
    assert isinstance(rival.exception(), Problem)
    assert not Player.objects.exists()
    assert not Solve.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("in_bulk", [False, True])
@pytest.mark.parametrize("model", ["auth/user", "players/player"])
def test_a_win_during_a_deletion_in_the_admin_is_refused(
    client, admin_client, attempt, ada, model, in_bulk
):
    sign_in(client, ada)
    pk = ada.pk if model == "auth/user" else attempt.player_id
    form = {"action": "delete_selected", "_selected_action": pk, "post": "yes"}

    def delete():
        path = f"/admin/{model}/" if in_bulk else f"/admin/{model}/{pk}/delete/"
        assert admin_client.post(path, form).status_code == 302

    rival = interrupted(delete, pre_delete, lambda: finish(attempt))
    assert isinstance(rival.exception(), Problem)
    assert not Player.objects.exists()
    assert not Solve.objects.exists()


def test_a_guest_who_has_just_been_pruned_begins_nothing(attempt, entry):
    Player.objects.all().delete()
    with pytest.raises(Problem):
        attempts.begin(attempt.player, Subject.of(entry))


def test_a_sign_in_keeps_a_game_in_progress_before_a_later_one_with_no_move(client, entry, ada):
    at_home = Client()
    at_home.force_login(ada)
    send(at_home, entry, winning_moves(entry.game, entry.puzzle)[:1])
    send(client, entry, [])
    sign_in(client, ada)
    kept = Attempt.objects.get(current=True)
    assert (kept.move_count, kept.ordinal) == (1, 1)
    assert attempts.restart(kept).ordinal == 3
