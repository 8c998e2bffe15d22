from django.test import Client
from django.urls import reverse

from gallery.catalogue.walkthroughs.frames import replay_of
from gallery.play.freeplay.choices import RULE_SETS, Choice
from solver.core.grid import Size, cell_name
from solver.core.play import Move
from tests.playing import attempt_in, entry_of, onto_a_mine, send, views_of, win, winning_moves


def replay(client, attempt):
    return client.get(reverse("replay", args=[attempt.pk]))


def test_a_win_links_to_a_replay_that_ends_as_the_game_did(client, series):
    entry = entry_of(series)
    result = win(client, entry)
    attempt = attempt_in(result)
    assert reverse("replay", args=[attempt.pk]) in result.text
    first, *moves, last = views_of(replay(client, attempt).context["playback"])
    assert (first, last) == (entry.game.rules.start(entry.puzzle), attempt.view)
    assert len(moves) == attempt.move_count


def test_a_drag_is_one_move_of_a_replay(client, nonograms):
    entry = entry_of(nonograms)
    fills = [move for move in winning_moves(entry.game, entry.puzzle) if move.action == "fill"]
    drags = [{"moves": fills[:-1], "at": 0}, {"moves": fills[-1:], "at": 900}]
    attempt = attempt_in(send(client, entry, drags))
    attempt.log = [[*move, 900 * (move == fills[-1])] for move in fills]
    _, drag, click, _ = replay_of(attempt).frames
    assert (drag["title"], len(drag["changes"])) == ("Move 1 of 2", len(fills) - 1)
    assert drag["reason"] == [f"Fill {len(fills) - 1} cells, at 0.0 s."]
    assert click["reason"] == [f"Fill {cell_name(*fills[-1][1:])}, at 0.9 s."]


def test_the_replay_of_a_loss_shows_no_mine_but_the_fatal_one(client, mines):
    entry = entry_of(mines)
    attempt = attempt_in(send(client, entry, [onto_a_mine(entry.puzzle)]))
    playback = replay(client, attempt).context["playback"]
    fatal = entry.puzzle.layout.index("*")
    assert [frame["changes"] for frame in playback.frames] == [[], [(fatal, "X")], []]
    assert playback.frames[-1]["reason"] == [attempt.review["remark"]]


def test_a_game_that_was_redealt_on_the_way_replays_just_what_was_seen(client, db, seeded_deals):
    choice = Choice(RULE_SETS["really-optimistic"], Size(7, 7), 22)
    attempt = attempt_in(send(client, choice, [Move("flag", 0, 0)]))
    seen, layouts = ["H" * 49, attempt.view], set()
    while not attempt.is_over:
        covered = [cell for cell, shows in enumerate(attempt.view) if shows == "H"]
        # The last mine in reading order: far from the first click, and so unprovable at first.
        cell = attempt.puzzle.layout.rindex("*") if layouts else covered[0]
        move = Move("reveal", *divmod(cell if cell in covered else covered[0], 7))
        attempt = attempt_in(send(client, choice, [move], attempt.move_count))
        seen.append(attempt.view)
        layouts.add(attempt.puzzle.layout)
    shown = list(views_of(replay(client, attempt).context["playback"]))
    assert len(layouts) > 1
    assert shown[:-2] == seen[:-1]
    assert shown[-1] == seen[-1]


def test_only_its_owner_sees_a_replay_and_only_once_it_is_over(client, mines):
    entry = entry_of(mines)
    assert replay(client, attempt_in(send(client, entry, []))).status_code == 404
    attempt = attempt_in(win(client, entry))
    outsider = Client()
    win(outsider, entry)
    assert replay(outsider, attempt).status_code == 404
    client.post(reverse("restart", args=[attempt.pk]))
    assert replay(client, attempt).status_code == 200
