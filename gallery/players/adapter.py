"""Where the site departs from allauth's stock behaviour."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils import timezone

from gallery.players import emails, names

JUST_NOW = timedelta(minutes=5)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]  # allauth ships no types.
    error_messages = DefaultAccountAdapter.error_messages | {
        "too_many_login_attempts": "Too many failed login attempts. Try again in a few minutes.",
        "username_password_mismatch": "That is not the right name or password. "
        "An email address signs in only once it is confirmed.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(User.normalize_username(username), shallow=True)
        names.validate_choice(name)
        return name

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        # Hashing the password is slow, so it comes before the transaction.
        super().save_user(request, user, form, commit=False)
        if commit:
            names.save_with_claim(user)
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if not settings.SENDS_MAIL:
            return
        links = {
            name: emails.site_url(self.request) + urlsplit(url).path
            for name, url in context.items()
            if name.endswith("_url")
        }
        super().send_mail(template_prefix, email, context | links)

    def can_delete_email(self, email_address: object) -> bool:
        return True

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """Someone who has only just signed in is not asked for their password again."""
        signed_in = self.request.user.last_login
        is_fresh = signed_in and timezone.now() - signed_in < JUST_NOW
        return not is_fresh and super().is_reauthentication_required(**kwargs)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """What wrong passwords are counted against: the login, and the password being guessed.

        So a new password starts a new count. A name and an address count apart, lest a lockout
        link them.
        """
        login = credentials.get("email") or credentials.get("username", "")
        accounts = names.accounts_named(login) | emails.owners_of(login)
        hashes = set(accounts.values_list("password", flat=True))
        return " ".join([names.folded(login), *sorted(hashes)])
