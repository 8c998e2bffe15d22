"""What the board shows for each paragraph of a long reason, read off that paragraph's claims."""

from collections.abc import Iterable, Iterator

from solver.core.phrases import Paragraph
from solver.core.play import Link, Move
from solver.minesweeper.explain import claims, loss_claims
from solver.minesweeper.explain.bounds import COUNTER
from solver.minesweeper.explain.naming import Namer
from solver.minesweeper.odds.frontier import Known, demand_of
from solver.minesweeper.rules import PLANT, REVEAL


def links_of(names: Namer, reason: Iterable[Paragraph]) -> Iterator[Link]:
    layers: list[dict[int, bool]] = [{}]  # What is proved, and then what each supposition adds.
    for paragraph in reason:
        clues, cells = set[int](), set[int]()
        for claim in paragraph.claims:
            if isinstance(claim, claims.Suppose | loss_claims.SupposeSafe):
                layers.append({})
            elif isinstance(claim, claims.Refuted | loss_claims.NotAllSafe):
                layers.pop()
            layers[-1] |= settled_by(claim)
            clues.update(_clues_of(claim))
            cells.update(settled_by(claim), _cells_of(claim, names))
        marks = (
            Move(PLANT if is_mine else REVEAL, *names.cell(cell))
            for layer in layers
            for cell, is_mine in sorted(layer.items())
        )
        yield Link(names.cited(clues), tuple(map(names.cell, sorted(cells))), tuple(marks))


def settled_by(claim: object) -> Known:
    """The cells to which a claim gives a value, for good or while something is supposed."""
    match claim:
        case claims.Finding():
            return dict.fromkeys(claim.cells, claim.is_mine)
        case claims.Suppose():
            return {claim.cell: claim.is_mine}
        case claims.Refuted():
            return dict.fromkeys((claim.cell, *claim.twins), claim.is_mine)
        case claims.Compared():
            return dict.fromkeys(claim.mines, True) | dict.fromkeys(claim.safe, False)
        case claims.Given():
            return dict.fromkeys(claim.mines, True)
        case loss_claims.SupposeSafe():
            return dict.fromkeys(claim.cells, False)
    return {}


def _clues_of(claim: object) -> Iterable[int]:
    match claim:
        case claims.Needs() | claims.Pinned() | claims.Finding() | loss_claims.Chorded():
            return [claim.clue]
        case claims.Sum():
            return claim.clues
        case claims.Named():
            return claim.numbers
    return []


def _cells_of(claim: object, names: Namer) -> Iterable[int]:
    match claim:
        case claims.Holds() | claims.TooFew() | loss_claims.NotAllSafe():
            return claim.cells
        case claims.Needs() if claim.need < 0 and claim.clue != COUNTER:
            return claim.found
        case claims.Shares():
            return claim.total.cells
        case claims.Leaves() | claims.Pinned():
            return claim.amount.cells
        case claims.Sum():
            numbers = claim.clues - {COUNTER}
            return {cell for clue in numbers for cell in demand_of(names.position, clue).cells}
        case claims.Doubted():
            return claim.flags
        case loss_claims.Chorded():
            return claim.wrong | claim.opened
    return []
