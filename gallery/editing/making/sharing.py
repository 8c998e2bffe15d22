"""Giving a puzzle its link, and submitting it to the curators."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from gallery.editing.curation import drafting
from gallery.editing.making.models import SharedPuzzle
from gallery.players.identity import hold
from gallery.players.models import Player
from gallery.site.errors import Problem
from puzzles.export.fields import credit_of
from puzzles.formats import Credit
from puzzles.identity import is_withdrawn
from puzzles.models import Curation, Puzzle
from puzzles.stores import fingerprint
from solver.games import game_of
from solver.generation.vetting import Vetted

MOST_SHARED = 200
NEWS_LASTS = timedelta(days=14)
THANKS = "Thank you. It is with the curators, who choose what to publish."
KNOWN = "The curators have this puzzle already."


@transaction.atomic
def share(maker: Player, vetted: Vetted, credit: Credit) -> SharedPuzzle:
    """Asking again for the same puzzle, with the same credit, gives the same link."""
    hold(maker.pk)
    game = game_of(vetted.record)
    puzzle = game.read(vetted.record)
    if is_withdrawn(game, puzzle):
        raise Problem("It cannot be shared: the curators have taken this puzzle off the site.")
    same = credit._asdict() | {"fingerprint": fingerprint(puzzle)}
    if known := maker.shared_puzzles.filter(**same).order_by("pk").first():
        return known
    if maker.shared_puzzles.count() >= MOST_SHARED:
        raise Problem(f"You are at the limit of {MOST_SHARED} links. Delete one to make another.")
    return maker.shared_puzzles.create(
        kind=game.slug,
        record=vetted.record,
        code=vetted.profile.code,
        difficulty=vetted.difficulty,
        **same,
    )


def submit(shared: SharedPuzzle, author: str) -> str:
    """Make a draft of it, once however often it is asked. Returns what to tell its maker."""
    if shared.submitted_at:
        return THANKS
    # Only a curator may write on a puzzle that is a draft or a daily already.
    if Curation.objects.filter(fingerprint=shared.fingerprint).exists():
        return KNOWN
    source = f"a player’s submission, {shared.get_absolute_url()}"
    credit = credit_of(shared)._replace(
        author=shared.author or author, licence=shared.licence or settings.DATA_LICENCE
    )
    receipt = drafting.from_drawing(shared.record, credit, source)
    if receipt.is_refusal:
        return f"It was not submitted: {receipt.remark}."
    if receipt.draft is None:
        return "It was not submitted, as the catalogue has this puzzle already."
    if receipt.draft.source != source:
        return KNOWN
    SharedPuzzle.objects.filter(pk=shared.pk).update(
        submitted_at=timezone.now(), curation=receipt.draft.curation
    )
    return THANKS


def lately_published(player: Player | None) -> list[SharedPuzzle]:
    """A maker's submissions that the curators have just published, which is news to tell them."""
    if player is None or player.user_id is None:
        return []
    lately = Puzzle.objects.filter(
        series=OuterRef("curation__series"),
        number=OuterRef("curation__number"),
        published_at__gt=timezone.now() - NEWS_LASTS,
    )
    links = player.shared_puzzles.filter(Exists(lately), curation__hidden=False)
    return list(links.select_related("curation__series"))


def is_deleted(subject: str) -> bool:
    """Whether a game was on a link that its maker, or a curator, has since deleted."""
    match subject.split("/"):
        case ["make", key]:
            return not SharedPuzzle.objects.filter(key=key).exists()
    return False


def merge_shared_puzzles(guest: Player, player: Player, **kwargs: object) -> None:
    guest.shared_puzzles.update(maker=player)
