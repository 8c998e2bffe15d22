"""Certifying a record, and the one gate through which a puzzle reaches the catalogue."""

from dataclasses import dataclass
from typing import Any

from solver.core.certification import Certification, Record, Rejected, Verdict
from solver.core.limits import OutOfBudget, Refusal
from solver.core.profile import Profile, tags_in
from solver.game import Game
from solver.games import game_of

CAUSES = {
    Verdict.TRIVIAL: "it is trivial: the opening alone clears it",
    Verdict.NEEDS_GUESS: "it needs a guess",
    Verdict.NEEDS_SEARCH: "it needs search: line and contradiction steps do not finish it",
    Verdict.AMBIGUOUS: "it is ambiguous: it has more than one solution",
    Verdict.NO_SOLUTION: "it has no solution",
    Verdict.UNDECIDED: "it is undecided: the solver's work budget ran out",
}

_ONE_OR_MORE = (Verdict.NEEDS_SEARCH, Verdict.AMBIGUOUS)
_ANY_NUMBER = (*_ONE_OR_MORE, Verdict.NO_SOLUTION)
_UNGRADED = (Verdict.NO_GUESS,)

_PARTLY_DECIDED: dict[tuple[Verdict, ...], str] = {
    _ONE_OR_MORE: "logic does not finish it, and only its uniqueness is undecided: the solver's "
    "work budget ran out after finding one solution",
    _ANY_NUMBER: "logic does not finish it, and only the number of its solutions is undecided: "
    "the solver's work budget ran out",
    _UNGRADED: "logic finishes it, and only its grade is undecided: the solver's work budget "
    "ran out",
}


def possible_verdicts(certification: Certification) -> tuple[Verdict, ...]:
    """What a larger budget could say of an undecided puzzle. Empty if nothing is ruled out."""
    if certification.verdict is not Verdict.UNDECIDED:
        return ()
    if certification.stuck:
        return _ONE_OR_MORE if certification.solutions else _ANY_NUMBER
    return _UNGRADED if certification.solutions else ()


def cause_of(certification: Certification) -> str:
    """Why a puzzle may not be published, with as much as is known of an undecided one."""
    return _PARTLY_DECIDED.get(possible_verdicts(certification)) or CAUSES[certification.verdict]


class NotNoGuess(Refusal):
    def __init__(self, certification: Certification) -> None:
        super().__init__(cause_of(certification))
        self.certification = certification

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.certification,)


@dataclass(frozen=True)
class Vetted:
    """A normalised puzzle whose certificate the checker has accepted. Only `vet` makes one."""

    record: Record
    profile: Profile
    difficulty: int = 0
    patterns: int = 0


def vet(record: Record, budget: int) -> Vetted:
    """Certify a record, and have the checker confirm it.

    Raises Refusal, with the cause, unless the record is a puzzle that may be published.
    """
    game = game_of(record)
    puzzle = game.normalise(game.complete(record, budget))
    certification = game.engine.certify(puzzle, budget)
    if certification.profile is None:
        raise NotNoGuess(certification)
    try:
        game.engine.check(puzzle.record(), certification.certificate, budget)
    except OutOfBudget:
        raise Refusal("it is undecided: the checker's work budget ran out") from None
    except Rejected as error:
        raise Refusal(f"the checker rejects its certificate: {error}") from error
    method = {"method": record["method"]} if "method" in record else {}
    return Vetted(
        puzzle.record() | method,
        certification.profile,
        certification.difficulty,
        certification.patterns,
    )


def graded(game: Game[Any], profile: Profile, difficulty: int = 0, patterns: int = 0) -> Record:
    """The keys that a no-guess puzzle's record gains."""
    return {
        "verdict": Verdict.NO_GUESS.value,
        "grade": profile.grade.slug,
        "techniques": [tag.slug for tag in tags_in(profile.techniques, game.techniques)],
        **game.engine.describe(profile),
        **(measured(game, difficulty, patterns) if difficulty else {}),
    }


def measured(game: Game[Any], difficulty: int, patterns: int) -> Record:
    """Those of the keys that a profile does not hold."""
    slugs = [tag.slug for tag in tags_in(patterns, game.patterns)]
    return {"difficulty": difficulty, **({"patterns": slugs} if game.patterns else {})}
