"""An account has at most one email address, and no other account has the same."""

from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet


def accounts_with(email: str) -> QuerySet[User]:
    return User.objects.filter(Q(email__iexact=email) | Q(emailaddress__email=email.lower()))


def validate_unshared(email: str, owner: User) -> None:
    holders = set(accounts_with(email).values_list("pk", flat=True)) if email else set()
    if holders and owner.pk not in holders:
        raise ValidationError("Another account has that email address.", "taken")


@transaction.atomic
def replace_email(user: User, email: str) -> list[str]:
    """Make this an account's only address, or leave it none. Returns the addresses that it lost."""
    user.email = email.lower()
    # Writing the account first makes two changes at once wait for each other.
    user.save(update_fields=["email"])
    others = EmailAddress.objects.filter(user=user).exclude(email=user.email)
    lost = list(others.values_list("email", flat=True))
    others.delete()
    if email:
        EmailAddress.objects.update_or_create({"primary": True}, user=user, email=user.email)
    return lost
