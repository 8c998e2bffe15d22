from random import Random

import pytest

from gallery.learn.tutorial import coach
from gallery.learn.tutorial.coach import Coach
from gallery.learn.tutorial.tutorials import TUTORIALS
from solver.core.play import Move


class Pupil:
    """Plays as the page would, telling the coach of each move."""

    def __init__(self, kind):
        self.coach = Coach(TUTORIALS[kind])
        self.turn = self.coach.turn(self.coach.game.rules.start(self.coach.puzzle))

    def play(self, *move):
        view = self.coach.game.rules.apply(self.coach.puzzle, self.turn.view, Move(*move))
        self.turn = self.coach.turn(view, self.turn.view, self.turn.since)
        return self.turn

    @property
    def orders(self):
        return [control.order for control in self.turn.orders]


@pytest.mark.parametrize("kind", TUTORIALS)
def test_doing_as_told_wins_by_steps_of_one_clue_and_is_praised(kind):
    pupil, actions = Pupil(kind), set()
    assert (pupil.turn.reaction, pupil.turn.progress) == (None, 0)
    while step := pupil.turn.step:
        assert len(step.clues) == 1
        assert step.reason
        actions.add(step.moves[0].action)
        earlier = pupil.turn.progress
        turn = pupil.play(*step.moves[0])
        assert turn.progress > earlier
        assert turn.reaction in (coach.STEP_BEGUN, coach.STEP_DONE) or not turn.step
    assert (pupil.turn.outcome, pupil.turn.progress) == ("won", 1)
    assert actions == TUTORIALS[kind].controls.keys() - {TUTORIALS[kind].undo}


@pytest.mark.parametrize("kind", TUTORIALS)
@pytest.mark.parametrize("seed", range(20))
def test_the_coach_leads_to_a_win_from_any_muddle(kind, seed):
    pupil, rng = Pupil(kind), Random(seed)
    for _ in range(rng.randrange(1, 12)):
        action = rng.choice(list(TUTORIALS[kind].controls))
        if pupil.play(action, rng.randrange(5), rng.randrange(5)).outcome == "lost":
            assert not pupil.turn.reaction.right
            pupil = Pupil(kind)
    for _ in range(50):
        if pupil.turn.outcome == "playing":
            assert pupil.orders
            pupil.play(*rng.choice(pupil.turn.step.moves))
    assert pupil.turn.outcome == "won"


def test_a_step_stays_until_its_last_cell():
    pupil = Pupil("nonogram")
    reason = pupil.turn.step.reason
    assert pupil.play("fill", 1, 2).reaction == coach.STEP_BEGUN
    assert (pupil.turn.step.reason, pupil.orders) == (reason, ["Fill A2, B2, D2 and E2."])


def test_a_right_move_elsewhere_is_not_taken_for_the_step():
    pupil = Pupil("minesweeper")
    assert pupil.play("reveal", 4, 0).reaction == coach.ELSEWHERE
    assert pupil.orders == ["Flag D3."]


@pytest.mark.parametrize(
    ("kind", "move", "words", "why", "order"),
    [
        ("nonogram", ("cross", 1, 0), "A2 should not be crossed out.", "its clue 5", "Clear A2."),
        ("minesweeper", ("flag", 4, 4), "E5 should not be flagged.", "certain", "Unflag E5."),
    ],
)
def test_a_wrong_mark_is_named_explained_and_taken_back(kind, move, words, why, order):
    pupil = Pupil(kind)
    turn = pupil.play(*move)
    assert (turn.reaction, pupil.orders) == ((False, words), [order])
    assert why in " ".join(turn.step.reason)
    assert pupil.play(*turn.step.moves[0]).reaction == coach.MENDED


def test_taking_back_a_right_mark_earns_no_praise():
    pupil = Pupil("minesweeper")
    pupil.play("flag", 2, 3)
    assert (pupil.play("unflag", 2, 3).reaction, pupil.orders) == (None, ["Flag D3."])


@pytest.mark.parametrize(
    ("cell", "words"), [((2, 3), "was to flag D3"), ((3, 0), "A4 was not proved")]
)
def test_a_loss_tells_a_wrong_button_from_a_guess(cell, words):
    assert words in Pupil("minesweeper").play("reveal", *cell).reaction.words
