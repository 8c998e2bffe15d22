from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from typing import Any, Self

from django import forms
from django.core import signing
from django.utils import timezone

from gallery.learn.ratings.topics import PATTERN, TECHNIQUE, Topic, topics_of
from solver.core.limits import MAX_SIDE
from solver.core.play import Move
from solver.game import Game


class TopicForm(forms.Form):
    """What to train: everything, one technique or one pattern."""

    def __init__(self, game: Game[Any], data: Any) -> None:
        super().__init__(data)
        self._topics = topics_of(game)
        for family, tags in ((TECHNIQUE, game.techniques), (PATTERN, game.patterns)):
            self.fields[family] = forms.ChoiceField(
                choices=[(tag.slug, tag.name) for tag in tags],
                required=False,
                error_messages={"invalid_choice": f"{game} has no {family} “%(value)s”."},
            )

    @property
    def topic(self) -> Topic | None:
        """A pattern is the finer, and so is taken where both are given."""
        keys = (f"{family}={self.cleaned_data[family]}" for family in (PATTERN, TECHNIQUE))
        return next((self._topics[key] for key in keys if key in self._topics), None)


@dataclass(frozen=True)
class Ticket:
    """A drill as it was set. It is signed, so nobody can ask for a puzzle's step by its address."""

    drill: str
    topic: str
    """That of this drill, which may be a revision."""
    query: str
    """What leads to the next one."""
    set_at: float

    @classmethod
    def issue(cls, drill: str, topic: Topic | None, query: str) -> Self:
        return cls(drill, str(topic or ""), query, timezone.now().timestamp())

    @property
    def signed(self) -> str:
        return signing.dumps(astuple(self), salt="drill")

    @property
    def moment(self) -> datetime:
        return datetime.fromtimestamp(self.set_at, UTC)


class SkipForm(forms.Form):
    subject = forms.RegexField(r"^[\w/-]+\Z", max_length=100)


class AnswerForm(forms.Form):
    """A move or, with no action, giving up."""

    ticket = forms.CharField()
    row = forms.IntegerField(min_value=0, max_value=MAX_SIDE, required=False)
    column = forms.IntegerField(min_value=0, max_value=MAX_SIDE, required=False)

    def __init__(self, game: Game[Any], data: Any) -> None:
        super().__init__(data)
        self._kind = game.slug
        actions = game.drilling.actions if game.drilling else ()
        self.fields["action"] = forms.ChoiceField(
            choices=[(action.slug, action.name) for action in actions], required=False
        )

    def clean_ticket(self) -> Ticket:
        try:
            ticket = Ticket(*signing.loads(self.cleaned_data["ticket"], salt="drill"))
        except signing.BadSignature:
            raise forms.ValidationError("This drill was not set here. Please reload.") from None
        if not ticket.drill.startswith(f"{self._kind}/"):
            raise forms.ValidationError("This drill is of another game.")
        return ticket

    def clean(self) -> None:
        given = self.cleaned_data
        if not self.errors and given["action"] and None in (given["row"], given["column"]):
            raise forms.ValidationError("A move needs a row and a column.")

    @property
    def move(self) -> Move | None:
        given = self.cleaned_data
        return Move(given["action"], given["row"], given["column"]) if given["action"] else None
