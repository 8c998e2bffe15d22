import pytest

from gallery.learn.ratings.glicko import Glicko


def test_the_worked_example_of_glickman_s_paper():
    games = [(Glicko(1400, 30), 1), (Glicko(1550, 100), 0), (Glicko(1700, 300), 0)]
    player = Glicko(1500, 200, 0.06)
    chances = [player.chance_against(other) for other, _ in games]
    assert chances == pytest.approx([0.639, 0.432, 0.303], abs=0.0005)
    value, deviation, volatility = player.after(games)
    assert (value, deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_run_of_upsets_raises_the_volatility():
    assert Glicko(1500, 50).after([(Glicko(2200, 30), 1)] * 10).volatility > 0.061


def test_rest_adds_only_doubt():
    assert Glicko(1600, 60).rested(1) == pytest.approx((1600, 60.9, 0.06), abs=0.01)
