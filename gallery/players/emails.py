"""Whose an email address is. One that was merely typed in opens nothing and holds nothing."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def in_force() -> QuerySet[EmailAddress]:
    """The addresses that sign in and reset a password."""
    confirmed = EmailAddress.objects.filter(email=OuterRef("email"), verified=True)
    inherited = Q(inheritedaddress__isnull=False) & ~Exists(confirmed)
    addresses: QuerySet[EmailAddress] = EmailAddress.objects.filter(Q(verified=True) | inherited)
    return addresses


def owners_of(email: str) -> QuerySet[User]:
    """At most one, unless several accounts inherited the address."""
    return User.objects.filter(emailaddress__in=in_force().filter(email=email.lower()))


def tell_old_address(user: User, from_email_address: EmailAddress | None, **kwargs: object) -> None:
    if old := from_email_address:
        get_adapter().send_mail("account/email/email_replaced", old.email, {"user": user})


def site_url(request: HttpRequest) -> str:
    """How links in mail begin. The Host header has no say, since whoever asks for one writes it."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    public = (host.lstrip(".") for host in settings.ALLOWED_HOSTS if host not in LOOPBACK)
    host = next(public, "localhost")
    if settings.SECURE_SSL_REDIRECT:
        return f"https://{host}"
    return f"http://{host}:{request.META['SERVER_PORT']}".removesuffix(":80")
