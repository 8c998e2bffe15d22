import marshal
import uuid
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, Self

from django.db import models
from django.urls import get_script_prefix
from django.utils import timezone
from django.utils.functional import cached_property

from gallery.play.packing import Logged, PackedJSONField, pack_moves, unpack_moves
from gallery.players.models import Player
from puzzles.models import Series, game_choices
from solver.core.certification import Record
from solver.core.play import Move, Outcome, View
from solver.game import Game, Played
from solver.games import GAMES

FIRST_UNLISTED_WINS = models.Q(
    outcome=Outcome.WON.value, series=None, covered=False, ordinal=1, helped=False
)
"""The unaided first tries that won an open game outside the catalogue, such as a daily."""
MILLISECOND = timedelta(milliseconds=1)


class Conflict(Exception):
    """A batch does not continue the game that the server holds."""


@lru_cache(maxsize=1024)
def _puzzle_of(kind: str, record: bytes) -> Any:
    """The same object at every move of a game, so that it is checked and worked out only once."""
    return GAMES[kind].read(marshal.loads(record))


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def resumable(self) -> Self:
        return self.filter(current=True, outcome=Outcome.PLAYING, move_count__gt=0)

    def won(self) -> Self:
        return self.filter(outcome=Outcome.WON)


class Attempt(models.Model):
    """One player's one go at a subject. It holds its own copy of the puzzle."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    subject = models.CharField(max_length=100, help_text="The path of the page that plays it.")
    ordinal = models.PositiveIntegerField(default=1, help_text="1 for the player's first go.")
    current = models.BooleanField(default=True, help_text="Whether it is their latest go.")
    series = models.ForeignKey(
        Series, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    number = models.PositiveIntegerField(null=True, blank=True)

    kind = models.CharField("game", max_length=32, choices=game_choices)
    record: Any = PackedJSONField()
    rule_set = models.CharField(max_length=32, blank=True, help_text="Set in free play.")
    covered = models.BooleanField(
        default=False, help_text="Whether the board was unseen until the clock started."
    )
    ranked = models.BooleanField(
        default=False, help_text="Whether it is for a table, and so on the server's clock."
    )
    public = models.BooleanField(
        db_default=False, default=False, help_text="Whether a ranked win may show its replay."
    )

    view = models.TextField()
    log_tail = models.BinaryField(default=bytes, help_text="The moves after its last log page.")
    move_count = models.PositiveIntegerField(default=0)
    clicks = models.PositiveIntegerField(default=0, help_text="Gestures that changed the board.")
    outcome = models.CharField(
        max_length=8, choices=[(o.value, o.value) for o in Outcome], default=Outcome.PLAYING.value
    )

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True, help_text="A pause moves it later.")
    paused_at = models.DateTimeField(null=True, blank=True)
    moved_at = models.DateTimeField(default=timezone.now)
    clock_jumped = models.BooleanField(
        db_default=False, default=False, help_text="If so, the game has no time."
    )

    # Set when it ends.
    milliseconds = models.PositiveBigIntegerField(null=True, blank=True)
    helped = models.BooleanField(default=False, help_text="In this go or an earlier one.")
    pure = models.BooleanField(default=False, help_text="Won unaided, by provable moves alone.")
    review: Any = PackedJSONField(default=dict, blank=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "subject"],
                condition=models.Q(current=True),
                name="one_current_attempt",
            )
        ]
        indexes = [
            models.Index(fields=["player", "subject"], name="attempts_of_a_player"),
            models.Index(fields=["series", "number"], name="attempts_at_a_puzzle"),
            models.Index(fields=["moved_at"], name="latest_attempts"),
            models.Index(
                fields=["player", "moved_at"],
                condition=models.Q(current=True, outcome=Outcome.PLAYING.value),
                name="open_attempts",
            ),
            models.Index(
                fields=["player", "moved_at"],
                condition=models.Q(milliseconds__isnull=False),
                name="ended_attempts",
            ),
            models.Index(
                fields=["player", "moved_at"],
                condition=models.Q(outcome=Outcome.LOST.value),
                name="lost_attempts",
            ),
            models.Index(
                fields=["player", "kind"],
                condition=models.Q(outcome=Outcome.WON.value),
                name="won_attempts",
            ),
            models.Index(
                fields=["subject", "milliseconds"], condition=FIRST_UNLISTED_WINS, name="open_times"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.subject}, attempt {self.ordinal}"

    def get_absolute_url(self) -> str:
        return f"{get_script_prefix()}{self.subject}/"

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.kind]

    @cached_property
    def puzzle(self) -> Any:
        return _puzzle_of(self.kind, marshal.dumps(self.record, 2))

    @property
    def puzzle_key(self) -> str:
        """What the record of help calls its puzzle. In free play each go has one of its own."""
        return f"{self.subject}/{self.pk}" if self.rule_set else self.subject

    @property
    def first_view(self) -> View:
        return (
            self.game.rules.blank(self.puzzle)
            if self.rule_set
            else self.game.rules.start(self.puzzle)
        )

    @property
    def told(self) -> Record:
        """What its page holds: the whole puzzle of an open game, and no more of a closed one than
        its player is told."""
        record: Record = self.game.unspoiled(self.puzzle) if self.covered else self.record
        return record

    @property
    def ahead(self) -> View:
        """What a closed game's page may be told before it is played, which is often nothing."""
        game = self.game
        may_change = self.is_undealt or (
            self.rule_set and self.rule_set not in game.rules.dealt_once
        )
        withheld = self.paused_at or not (self.covered and self.started_at)
        if game.rules.ahead is None or self.is_over or may_change or withheld:
            return ""
        return game.rules.ahead(self.puzzle, self.view)

    @property
    def log(self) -> list[list[Any]]:
        """[action, row, column, milliseconds] for each move."""
        return [list(move) for move in self.logged()]

    @log.setter
    def log(self, moves: Sequence[Sequence[Any]]) -> None:
        self.log_tail = pack_moves([Logged(*move) for move in moves])
        self.move_count = len(moves)

    @property
    def moves(self) -> list[Move]:
        return [Move(action, row, column) for action, row, column, _ in self.logged()]

    @property
    def played(self) -> Played:
        seconds = 0 if self.clock_jumped else self.elapsed / 1000
        return Played(self.moves, seconds, not self.rule_set, self.rule_set)

    def logged(self, first: int = 0) -> list[Logged]:
        """The moves from a number on. Only a long game needs a query, and not for its latest."""
        moves = unpack_moves(self.log_tail)
        paged = self.move_count - len(moves)
        if first < paged:
            pages = self.log_pages.filter(end__gt=first, end__lte=paged).order_by("end")
            moves = [move for page in pages for move in unpack_moves(page.moves)] + moves
        return moves[first - (self.move_count - len(moves)) :]

    @property
    def is_over(self) -> bool:
        return self.outcome != Outcome.PLAYING

    @property
    def is_undealt(self) -> bool:
        """Whether free play still awaits its first click, and so holds only a placeholder."""
        return bool(self.rule_set) and self.started_at is None

    @property
    def is_race(self) -> bool:
        """Whether its board was dealt whole for this one go."""
        return self.covered and not self.rule_set

    @property
    def elapsed(self) -> int:
        """Milliseconds on the game's clock."""
        if self.milliseconds is not None:
            return self.milliseconds
        return between(self.started_at, self.paused_at or timezone.now())


class LogPage(models.Model):
    """A run of a long game's earlier moves, set aside so that a move need not write them again."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="log_pages", db_index=False)
    end = models.PositiveIntegerField(help_text="How many moves had been made by its last.")
    moves = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "end"], name="one_log_page")]

    def __str__(self) -> str:
        return f"{self.attempt}, up to move {self.end}"


class HelpKind(models.TextChoices):
    """Each label ends the sentence "You had ..."."""

    HINT = "hint", "1 hint"
    REVIEW = "review", "1 step from a review"
    DRILL = "drill", "1 step from a drill"
    COACH = "coach", "the coach"
    WALKTHROUGH = "walkthrough", "a walkthrough"
    PICTURE = "picture", "the finished picture"
    ANSWER = "answer", "the answer"


class Help(models.Model):
    """One thing that a player was shown of a puzzle's solution. Use it through `help.py`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="help", db_index=False)
    puzzle = models.CharField(max_length=140, help_text="A subject's path, or a free game's key.")
    kind = models.CharField(max_length=12, choices=HelpKind)
    mark = models.CharField(max_length=12, help_text="A step's digest, or else the kind.")
    taken_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle", "mark"], name="help_counts_once")
        ]

    def __str__(self) -> str:
        return f"{self.puzzle}: {self.kind}"


class Presence(models.Model):
    """Where the open pages of a series are, among those that one web worker streams to.

    It holds only counts and numbers, and nothing that tells one visitor from another.
    """

    worker = models.UUIDField()
    series = models.ForeignKey(Series, models.CASCADE, related_name="+", db_index=False)
    sections = models.JSONField(help_text="[section, pages] for each section in view.")
    numbers = models.JSONField(help_text="The puzzles in play, once for each page.")
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "worker"], name="one_presence")]

    def __str__(self) -> str:
        return f"{self.series}: worker {self.worker}"


def between(earlier: datetime | None, later: datetime) -> int:
    """Whole milliseconds, and none if there is no earlier moment."""
    return max(0, round((later - earlier) / MILLISECOND)) if earlier else 0
