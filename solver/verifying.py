"""Vetting stored puzzles again, to see that each is what it is listed as."""

from typing import NamedTuple

from solver.certification import Record
from solver.games import GAMES
from solver.limits import COMMAND_BUDGET, Refusal
from solver.profile import Profile
from solver.recipe import Shape
from solver.vetting import vet


class Claim(NamedTuple):
    record: Record
    code: int
    """The code of the profile under which it is indexed."""


def audit_each(kind: str, shape: Shape, claims: list[Claim]) -> list[str | None]:
    """The fault of each claim about a series, or None where it holds."""
    return [_fault_of(kind, shape, claim) for claim in claims]


def _fault_of(kind: str, shape: Shape, claim: Claim) -> str | None:
    if not isinstance(claim.record, dict) or claim.record.get("kind") != kind:
        return f"it is not a {kind} record"
    try:
        vetted = vet(claim.record, COMMAND_BUDGET)
    except Refusal as refusal:
        return str(refusal)
    game, stored = GAMES[kind], Profile.from_code(claim.code)
    if (own := game.shape(game.read(vetted.record))) != shape:
        return f"it belongs in {kind}/{own}"
    if vetted.record != claim.record:
        return "its record is not in the form that the catalogue lists"
    fields = zip(Profile._fields, stored, vetted.profile, strict=True)
    if wrong := [name for name, listed, true in fields if listed != true]:
        return f"its stored profile is wrong in: {', '.join(wrong)}"
    return None
