from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import AddEmailForm, LoginForm
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from gallery.players import names
from gallery.players.emails import replace_email, validate_unshared
from gallery.players.models import NAMED, NameReport, Player


class SignInForm(LoginForm):  # type: ignore[misc]  # allauth ships no types.
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Username or email"

    def clean_login(self) -> str:
        """Sign-up stores a name in its normal form, however it was typed."""
        typed: str = super().clean_login()
        exact = User.objects.filter(username=typed).exists()
        return typed if exact else User.normalize_username(typed)


class ChangeEmailForm(AddEmailForm):  # type: ignore[misc]
    """Replaces the address at once. allauth's own change needs the old one to be confirmed."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = "New address"

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        validate_unshared(email, self.user)
        return email

    def save(self, request: HttpRequest) -> EmailAddress:
        email = self.cleaned_data["email"]
        is_new = not EmailAddress.objects.filter(user=self.user, email=email).exists()
        for lost in replace_email(self.user, email):
            if _may_write_to(request, f"old {lost}"):
                get_adapter().send_mail("account/email/email_replaced", lost, {"user": self.user})
        address = EmailAddress.objects.filter(user=self.user).first()
        if is_new and _may_write_to(request, email):
            address.send_confirmation(request)
        messages.success(request, f"Your email address is now {address.email}.")
        return address


def _may_write_to(request: HttpRequest, key: str) -> bool:
    """Once in three minutes, or changing back and forth would flood a stranger's inbox."""
    return bool(ratelimit.consume(request, action="confirm_email", key=key))


class RenameForm(forms.Form):
    username = User._meta.get_field("username").formfield(label="New name", help_text="")

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_username(self) -> str:
        name: str = User.normalize_username(self.cleaned_data["username"])
        User.username_validator(name)
        if names.folded(name) == names.folded(self.user.username):
            raise forms.ValidationError("That is the name that was withheld.")
        names.validate_choice(name, self.user)
        return name

    def save(self) -> bool:
        """False if another account took the name at the same moment."""
        old, self.user.username = self.user.username, self.cleaned_data["username"]
        try:
            with transaction.atomic():
                Player.objects.filter(user=self.user).update(name_withheld=False)
                names.save_with_claim(self.user)
        except IntegrityError:
            self.user.username = old
            self.add_error("username", names.TAKEN)
        return not self.errors


class NameReportForm(forms.ModelForm[NameReport]):
    reason = forms.ChoiceField(
        label="What is wrong?", choices=[("", "Choose a reason"), *NameReport.Reason.choices]
    )

    class Meta:
        model = NameReport
        fields = ["name", "reason", "message"]
        labels = {"message": "Tell us more"}
        help_texts = {"name": ""}
        widgets = {"message": forms.Textarea({"rows": 3})}

    def clean_name(self) -> str:
        """A name that is hidden gets the same answer as one that nobody has."""
        name = self.cleaned_data["name"]
        shown = names.accounts_named(name).filter(NAMED)
        account = shown.filter(username=name).first() or shown.first()
        if account is None:
            raise forms.ValidationError("The site shows no player of that name.")
        self.instance.named = account.player
        return account.username
