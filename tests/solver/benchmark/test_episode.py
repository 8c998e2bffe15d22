import json

import numpy as np
import pytest

import solver
from solver import Episode, Refusal
from tests.questions import BY_GUESSING, MINES, STAIRS

OTHER_LAYOUT = MINES | {"rows": ["..*.", "...*", "...."]}


def test_two_layouts_that_look_alike_give_the_same_observations():
    first, second = Episode(MINES), Episode(OTHER_LAYOUT)
    start = {"width": 4, "height": 3, "mines": 2, "view": ["01HH", "012H", "001H"]}
    assert first.observation == second.observation == start
    for move in ("flag D2", "flag D3", "unflag D2"):
        assert first.step(move) == second.step(move)
        assert (first.over, first.result()) == (second.over, second.result())


def test_a_loss_shows_only_the_mine_that_was_hit():
    episode = Episode(MINES)
    assert episode.step("reveal D3")["view"] == ["01HH", "012H", "001X"]
    assert (episode.over, episode.result()) == (True, "lost")
    with pytest.raises(Refusal, match="the game is over"):
        episode.step("reveal D1")


def test_a_malformed_move_changes_nothing():
    episode = Episode(MINES)
    with pytest.raises(Refusal, match="off the 4x3 board"):
        episode.step(("reveal", 9, 9))
    assert episode.answer()["answer"] == []


def test_a_cell_that_numpy_chose_is_taken_and_written_as_json():
    episode = Episode(MINES)
    episode.step(("reveal", *np.unravel_index(3, (3, 4))))
    assert json.dumps(episode.answer()["answer"]) == '[["reveal", 0, 3]]'


def test_a_player_who_loops_is_stopped():
    episode = Episode(MINES)
    for _ in range(4 * 12):
        episode.step("reveal A1")
    assert (episode.over, episode.result()) == (True, "unfinished")


def test_its_answer_is_scored_as_it_was_played():
    episode = Episode(MINES)
    for move in BY_GUESSING:
        episode.step(move)
    [scores] = solver.score([episode.answer()], [MINES])["scores"]
    assert scores["total"]["results"][episode.result()] == 1
    assert episode.result() == "won-by-guessing"


def test_a_nonogram_is_refused():
    with pytest.raises(Refusal, match="this is a nonogram"):
        Episode(STAIRS)
