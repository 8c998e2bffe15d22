from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest


class ExactNameBackend(ModelBackend):
    """Signs in accounts whose names differ only by case, which allauth cannot tell apart."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if username and User.objects.filter(username__iexact=username).count() > 1:
            return super().authenticate(request, username, password)
        return None
