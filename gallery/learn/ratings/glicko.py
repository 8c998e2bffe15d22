"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system", whose symbols are used here."""

from collections.abc import Callable, Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple

SCALE = 400 / log(10)
TAU = 0.5
"""How fast volatility may change."""
TOLERANCE = 1e-6


class Glicko(NamedTuple):
    value: float
    deviation: float
    volatility: float = 0.06

    def chance_against(self, other: "Glicko") -> float:
        return 1 / (1 + exp(-_g(other) * (self.value - other.value) / SCALE))

    def rested(self, periods: float) -> "Glicko":
        """Less certain, after a time without play."""
        drift = SCALE * self.volatility
        return self._replace(deviation=sqrt(self.deviation**2 + periods * drift**2))

    def after(self, results: Sequence[tuple["Glicko", float]]) -> "Glicko":
        """The rating after one period of games, each an opponent and a score from 0 to 1."""
        games = [(_g(other), self.chance_against(other), score) for other, score in results]
        v = 1 / sum(g**2 * chance * (1 - chance) for g, chance, _ in games)
        surprise = sum(g * (score - chance) for g, chance, score in games)
        phi = self.deviation / SCALE
        sigma = _volatility(self.volatility, phi, v, delta=v * surprise)
        phi = 1 / sqrt(1 / (phi**2 + sigma**2) + 1 / v)
        return Glicko(self.value + SCALE * phi**2 * surprise, SCALE * phi, sigma)


def _g(opponent: Glicko) -> float:
    """How much a game counts, given how little is known of the opponent."""
    return 1 / sqrt(1 + 3 * (opponent.deviation / SCALE / pi) ** 2)


def _volatility(sigma: float, phi: float, v: float, delta: float) -> float:
    start = log(sigma**2)

    def f(x: float) -> float:
        total = phi**2 + v + exp(x)
        return exp(x) * (delta**2 - total) / (2 * total**2) - (x - start) / TAU**2

    if delta**2 > phi**2 + v:
        other = log(delta**2 - phi**2 - v)
    else:
        other = start - TAU
        while f(other) < 0:
            other -= TAU
    return exp(_root(f, start, other) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """Where f is zero between two points, by the Illinois method."""
    at_a, at_b = f(a), f(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return a
