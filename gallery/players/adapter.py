"""Where the site departs from allauth's stock behaviour."""

from datetime import timedelta
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from gallery.players import emails, names

JUST_NOW = timedelta(minutes=5)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]  # allauth ships no types.
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_taken": emails.TAKEN,
        "too_many_login_attempts": "Too many failed login attempts. "
        "Wait five minutes, or reset your password.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(User.normalize_username(username), shallow=True)
        names.validate_choice(name)
        return name

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        # Hashing the password is slow, so it comes before the transaction.
        super().save_user(request, user, form, commit=False)
        if commit:
            with transaction.atomic():
                emails.validate_unshared(user.email, user)
                names.save_with_claim(user)
        return user

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """Someone who has only just signed in is not asked for their password again."""
        signed_in = self.request.user.last_login
        is_fresh = signed_in and timezone.now() - signed_in < JUST_NOW
        return not is_fresh and super().is_reauthentication_required(**kwargs)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """What wrong passwords are counted against: the login, and the password being guessed.

        So a new password starts a new count. allauth's own key has the Host header in it, whose
        port the guesser chooses. A name and an address count apart, lest a lockout link them.
        """
        login = credentials.get("email") or credentials.get("username", "")
        accounts = names.accounts_named(login) | emails.accounts_with(login)
        hashes = set(accounts.values_list("password", flat=True))
        return " ".join([names.folded(login), *sorted(hashes)])
