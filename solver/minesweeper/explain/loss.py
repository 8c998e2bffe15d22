"""Why a game was lost: first the move that was made, and then what could have been played."""

from contextlib import suppress
from dataclasses import replace

from solver.core.limits import Meter, OutOfBudget
from solver.core.phrases import Claim, Paragraph
from solver.core.play import Hint, Link, Move, Slip, View
from solver.game import Loss, Played
from solver.minesweeper import rules
from solver.minesweeper.explain import claims, loss_claims
from solver.minesweeper.explain.hints import proved_flags, safe_move
from solver.minesweeper.explain.naming import Namer, percent
from solver.minesweeper.explain.one_cell import CellExplainer
from solver.minesweeper.explain.slips import Gamble
from solver.minesweeper.explain.step_hint import Explainer
from solver.minesweeper.freeplay import forgives
from solver.minesweeper.odds.contrast import contrast
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import MINE, Minefield, neighbours_in

PENCILLED_MINE = "mine"
"""The action of a mark that shows where a layout has a mine."""
TANGLED = "The position was too tangled to tell whether the mine was provable."


class FatalMove:
    """A move that opened a mine. Of what was hidden, it tells only the mine and any wrong flag."""

    def __init__(
        self, puzzle: Minefield, view: View, move: Move, rule_set: str, meter: Meter
    ) -> None:
        self.position = position = Position.of(puzzle, view)
        self.names = Namer(position)
        self.opened = frozenset(rules.targets(puzzle, view, move))
        self.mines = frozenset(cell for cell in self.opened if puzzle.layout[cell] == MINE)
        self.chord: list[loss_claims.Chorded] = []
        if move.action == rules.CHORD:
            clue = move.index_in(puzzle.size)
            flags = (cell for cell in neighbours_in(puzzle.size)[clue] if view[cell] == rules.FLAG)
            wrong = frozenset(cell for cell in flags if puzzle.layout[cell] != MINE)
            self.chord.append(loss_claims.Chorded(clue, wrong, self.opened))
        self.gamble: Gamble | None = None
        """None if the odds are out of reach."""
        self.is_forgiving = False
        with suppress(OutOfBudget):
            self.is_forgiving = forgives(rule_set, position, meter)
            self.gamble = Gamble(position, self.opened, meter)

    @property
    def remark(self) -> str:
        """What a result says. It names no safe cell, which would be help for the next try."""
        sentences = [f"Your chord trusted {chord.flags(self.names)}." for chord in self.chord]
        if (gamble := self.gamble) is None:
            return " ".join([*sentences, self._paragraph(loss_claims.Hit(self.mines)), TANGLED])
        sentences.append(self._verdict(gamble))
        if gamble.odds.safe:
            sentences.append("There was no need to guess: a cell was provably safe.")
        else:
            forced = self._forced(gamble)
            sentences += [forced.look, *forced.reason]
        return " ".join(sentences)

    def why(self, meter: Meter) -> Hint:
        """The proof that it had to lose or, for a guess, two layouts that the board allowed."""
        hit = loss_claims.Hit(self.mines)
        if (gamble := self.gamble) is None:
            return self._plain(TANGLED, hit)
        verdict, fatal = self._verdict(gamble), self._fatal(gamble)
        doomed = frozenset([fatal]) if gamble.odds.chance(fatal) == 1 else gamble.cells
        try:
            if gamble.risk < 1:
                return self._layouts(verdict, gamble, meter)
            return replace(self._proof(doomed, gamble, meter), look=verdict)
        except OutOfBudget:
            return self._plain(verdict, *[loss_claims.Always(doomed)] * (gamble.risk == 1), hit)

    def instead(self, meter: Meter) -> Hint | None:
        """A safe move, or else the best guess. None if the budget cannot find one."""
        if (gamble := self.gamble) is None:
            return None
        if not gamble.odds.safe:
            return self._forced(gamble)
        try:
            return safe_move(self.position, gamble.odds, meter)
        except OutOfBudget:
            return None

    def _fatal(self, gamble: Gamble) -> int:
        """Of the mines that it opened, the likeliest."""
        return max(sorted(self.mines), key=gamble.odds.chance)

    def _verdict(self, gamble: Gamble) -> str:
        fatal = self._fatal(gamble)
        name = self.position.name(fatal)
        if gamble.odds.chance(fatal) == 1:
            return f"{name} was provably a mine."
        if gamble.risk == 1:
            among = self.names.cells(gamble.cells)
            return f"There was provably a mine among {among}, and {name} was one."
        whose = "chord’s " * (len(gamble.cells) > 1)
        return f"The mine at {name} was not provable: the {whose}risk was {percent(gamble.risk)}."

    def _proof(self, cells: frozenset[int], gamble: Gamble, meter: Meter) -> Hint:
        def tell(explainer: Explainer, clues: list[int]) -> Hint:
            return explainer.fatal(cells, clues, self.chord, loss_claims.Hit(self.mines))

        flags = proved_flags(self.position, gamble.odds.known)
        return CellExplainer(self.position, flags, meter).why_not(dict.fromkeys(cells, False), tell)

    def _layouts(self, verdict: str, gamble: Gamble, meter: Meter) -> Hint:
        names, view, fatal = self.names, self.position.view, self._fatal(gamble)
        killing, sparing = contrast(self.position, fatal, gamble.cells, meter)
        changed, neighbours = killing ^ sparing, neighbours_in(self.position.size)
        flags = {cell for cell, sign in enumerate(view) if sign == rules.FLAG}
        doubted = frozenset(flags - (killing & sparing))
        reason = (
            self._paragraph(
                *self.chord,
                *[claims.Doubted(doubted)] * bool(doubted),
                loss_claims.CouldKill(fatal, killing),
            ),
            self._paragraph(
                loss_claims.CouldSpare(gamble.cells, killing - sparing, sparing - killing)
            ),
        )
        clues = names.cited(
            {at for cell in changed for at in neighbours[cell] if view[at].isdigit()}
        )
        cells = tuple(map(names.cell, sorted(changed)))

        def marks(action: str, some: frozenset[int]) -> tuple[Move, ...]:
            return tuple(Move(action, *names.cell(cell)) for cell in sorted(some))

        links = (
            Link(clues, cells, marks(PENCILLED_MINE, killing)),
            Link(clues, cells, marks(PENCILLED_MINE, sparing) + marks(rules.REVEAL, gamble.cells)),
        )
        return Hint(verdict, None, reason, clues, cells, (), links=links)

    def _forced(self, gamble: Gamble) -> Hint:
        """What there was to play where no cell was provably safe."""
        best = gamble.safest
        look = "No cell was provably safe, so you had to guess."
        claim: Claim[Namer] = loss_claims.Forgiven(best)
        if not self.is_forgiving:
            claim = loss_claims.Safest(best, gamble.odds.chance(best), gamble.cells == {best})
        return Hint(look, None, (self._paragraph(claim),), (), (self.names.cell(best),), ())

    def _plain(self, look: str, *told: Claim[Namer]) -> Hint:
        cells = tuple(map(self.names.cell, sorted(self.opened)))
        return Hint(look, None, (self._paragraph(*self.chord, *told),), (), cells, ())

    def _paragraph(self, *told: Claim[Namer]) -> Paragraph:
        return Paragraph.of(self.names, *told)


def loss(puzzle: Minefield, played: Played, budget: int) -> Loss | None:
    """It never raises OutOfBudget. The odds, the reason and the better move share the budget."""
    view = rules.start(puzzle) if played.opened else rules.COVERED * puzzle.size.area
    for number, move in enumerate(played.moves):
        before, view = view, rules.apply(puzzle, view, move)
        if rules.is_lost(view):
            meter = Meter(budget)
            fatal = FatalMove(puzzle, before, move, played.rule_set, meter)
            title, half = fatal.gamble.title if fatal.gamble else "The losing move", meter.left // 2
            slip = Slip(number, before, title, fatal.remark, fatal.instead(Meter(half)), 1)
            mines = tuple(map(fatal.names.cell, sorted(fatal.mines)))
            return Loss(slip, mines, fatal.why(Meter(half)))
    return None
