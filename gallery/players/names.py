"""Which usernames may be taken, and which account a name belongs to."""

import re
import string
import unicodedata

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from pyobscenity import ResolveConfusablesTransformer, ResolveLeetTransformer

from gallery.players.models import NameClaim, NameReport
from gallery.players.obscenity import WORD, is_obscene

TAKEN = "That name is taken."
RESERVED = "That name is reserved for the site. Please choose another."
OFFENSIVE = "That name could offend, and everyone would see it. Please choose another."
AN_ADDRESS = "Everyone sees your name, so it cannot be an email address."

ROLES = {"admin", "administrator", "curator", "moderator", "superuser", "webmaster"}
"""Reserved as any word of a name."""
WHOLE_NAMES = {
    *("help", "mod", "official", "owner", "root", "security", "support", "system"),
    # What pages say in place of a name.
    *("aguest", "anonymous", "anyone", "deleted", "everyone", "guest", "me", "nobody", "none"),
    *("null", "somebody", "someone", "undefined", "unknown", "you"),
}
FILLERS = ("the", "real", "site", "official", "team", "support")
"""Words that make `Foothold` or `admin` no less official."""


def folded(name: str) -> str:
    """The same for all spellings of a name that differ only by case, in any alphabet."""
    return unicodedata.normalize("NFKC", name).casefold()


def objection_to(name: str) -> str | None:
    """Why a visitor may not have a name, even if it is free."""
    if re.search(r".@.+\.[a-z]{2,}$", name, re.IGNORECASE):
        return AN_ADDRESS
    if is_reserved(name):
        return RESERVED
    return OFFENSIVE if is_obscene(name) else None


def is_reserved(name: str) -> bool:
    """Whether it could pass for the site, its staff, or a word that stands in for a name."""
    voices = [re.escape(_look(word)) for word in (*ROLES, "staff", "Foothold", settings.SITE_NAME)]
    voice, filler = "|".join(filter(None, voices)), "|".join(map(_look, FILLERS))
    stem = _look(name.rstrip(string.digits))
    return (
        _look(name) in map(_look, WHOLE_NAMES)
        or any(
            _look(word.rstrip(string.digits)) in map(_look, ROLES) for word in WORD.findall(name)
        )
        or re.fullmatch(f"(?:{filler})*(?:{voice})(?:{voice}|{filler})*", stem) is not None
    )


def _look(name: str) -> str:
    """How a name reads at a glance: `Adm1n`, `ad_min` and Cyrillic look-alikes are one."""
    letters = re.sub(r"[^\w@]|_", "", ResolveConfusablesTransformer()(name))
    return folded(ResolveLeetTransformer()(letters)).replace("l", "i")


def accounts_named(name: str) -> QuerySet[User]:
    """At most one, unless the database held names that differ by case before they were claimed."""
    return User.objects.filter(Q(nameclaim__folded=folded(name)) | Q(username__iexact=name))


def validate_free(name: str, owner: User | None = None) -> None:
    """The rule for every account, staff's too."""
    if any(account != owner for account in accounts_named(name)):
        raise ValidationError(TAKEN, "taken")


def validate_choice(name: str, owner: User | None = None) -> None:
    """The rule for a name that a visitor chooses."""
    if objection := objection_to(name):
        raise ValidationError(objection, "refused")
    validate_free(name, owner)
    if NameReport.objects.filter(status=NameReport.Status.RESOLVED, name__iexact=name).exists():
        raise ValidationError("Curators have withheld that name. Please choose another.", "refused")


def claim_name(
    instance: User, raw: bool, update_fields: frozenset[str] | None, **kwargs: object
) -> None:
    """Keep an account's claim in step with its name. It gets none if another account has it."""
    if raw or (update_fields is not None and "username" not in update_fields):
        return
    claim = NameClaim(user_id=instance.pk, folded=folded(instance.username))
    held = NameClaim.objects.filter(user=instance)
    if not held.filter(folded=claim.folded).exists():
        held.delete()
        NameClaim.objects.bulk_create([claim], ignore_conflicts=True)


@transaction.atomic
def save_with_claim(user: User) -> None:
    """Save a new name. Of two requests that race for it, the later gets an IntegrityError."""
    user.save()
    NameClaim.objects.get_or_create(user=user, folded=folded(user.username))
