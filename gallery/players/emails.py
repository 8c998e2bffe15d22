"""An account has at most one email address, and no other account has the same."""

from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet

from puzzles.locking import hold_lock

TAKEN = "Another account has that email address."


def accounts_with(email: str) -> QuerySet[User]:
    return User.objects.filter(Q(email__iexact=email) | Q(emailaddress__email=email.lower()))


def validate_unshared(email: str, owner: User) -> None:
    """Inside a transaction, no other account can take the address before that ends."""
    if not email:
        return
    # Not a constraint, since older databases have accounts that share an address.
    hold_lock("emails")
    holders = set(accounts_with(email).values_list("pk", flat=True))
    if holders and owner.pk not in holders:
        raise ValidationError(TAKEN, "taken")


@transaction.atomic
def replace_email(user: User, email: str) -> list[str]:
    """Make this an account's only address, or leave it none. Returns the addresses that it lost."""
    validate_unshared(email, user)
    user.email = email.lower()
    # Writing the account first makes two changes at once wait for each other.
    user.save(update_fields=["email"])
    others = EmailAddress.objects.filter(user=user).exclude(email=user.email)
    lost = list(others.values_list("email", flat=True))
    others.delete()
    if email:
        EmailAddress.objects.update_or_create({"primary": True}, user=user, email=user.email)
    return lost
