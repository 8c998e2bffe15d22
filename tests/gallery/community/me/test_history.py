from django.utils import timezone

from gallery.community.me.history import history_of
from gallery.play.models import Attempt
from solver.core.play import Move
from tests.community import client_of, guest, hide, solve
from tests.playing import attempt_in, entry_of, onto_a_mine, send, win


def test_a_lost_game_and_its_replay_are_found_again_after_another_try(client, mines):
    entry = entry_of(mines)
    lost = attempt_in(send(client, entry, [onto_a_mine(entry.puzzle)]))
    client.post(f"/attempts/{lost.pk}/restart/")
    win(client, entry)
    send(client, entry_of(mines, 2), [Move("flag", 0, 0)])
    page = client.get("/me/games/")
    assert [game.outcome for game, _ in page.context["history"].games] == ["won", "lost"]
    assert f"/attempts/{lost.pk}/replay/" in page.text
    assert client.get(f"/attempts/{lost.pk}/replay/").status_code == 200
    [(game, title)] = client.get("/me/games/?outcome=lost").context["history"].games
    assert (game, title) == (lost, "4×4 Minesweeper #1")


def test_pages_give_each_game_once_even_if_all_ended_together(nonograms):
    player = guest()
    for number in range(1, 7):
        solve(player, nonograms, number)
    solve(guest(), nonograms, 7)
    hide(nonograms, 6)
    Attempt.objects.filter(number__gt=1).update(moved_at=timezone.now())
    seen, page = [], history_of(player, 2)
    while page.more:
        seen += page.games
        page = history_of(player, 2, before=page.more)
    assert sorted(game.number for game, _ in seen + page.games) == [1, 2, 3, 4, 5]


def test_a_bad_place_in_the_history_is_refused(db):
    assert client_of(guest()).get("/me/games/?before=7").status_code == 400
