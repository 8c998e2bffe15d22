from typing import Any

from allauth.account.forms import AddEmailForm, LoginForm, ResetPasswordForm, SignupForm
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from gallery.players import emails, names
from gallery.players.models import NAMED, NameReport, Player


class SignInForm(LoginForm):  # type: ignore[misc]  # allauth ships no types.
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        widget = forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})
        self.fields["login"] = forms.CharField(label="Username or email", widget=widget)

    def clean_login(self) -> str:
        """Sign-up stores a name in its normal form, however it was typed."""
        typed: str = super().clean_login()
        exact = User.objects.filter(username=typed).exists()
        return typed if exact else User.normalize_username(typed)

    def user_credentials(self) -> dict[str, str]:
        credentials: dict[str, str] = super().user_credentials()
        login = self.cleaned_data["login"]
        if not names.accounts_named(login) and (owner := emails.owners_of(login).first()):
            credentials |= {"username": owner.username, "email": login}
        return credentials


class SignUpForm(SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = "Once you confirm it, it can reset a forgotten password."
        if not settings.SENDS_MAIL:
            del self.fields["email"]


class ResetForm(ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        self.users = list(emails.owners_of(email).filter(is_active=True))
        return email


class ChangeEmailForm(AddEmailForm):  # type: ignore[misc]
    """Sends a link to an address, again if need be. The old one serves until that is opened."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = "New address"

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if not settings.SENDS_MAIL:
            raise forms.ValidationError("This site sends no mail, so it cannot confirm an address.")
        if EmailAddress.objects.filter(user=self.user, email=email, verified=True).exists():
            raise forms.ValidationError("That is your address already.")
        return email

    def save(self, request: HttpRequest) -> EmailAddress:
        email = self.cleaned_data["email"]
        others = EmailAddress.objects.filter(user=self.user).exclude(email=email)
        for waiting in others.exclude(pk__in=emails.in_force()):
            waiting.remove()
        address, _ = EmailAddress.objects.get_or_create(user=self.user, email=email)
        if ratelimit.consume(request, action="confirm_email", key=email):
            address.send_confirmation(request)
            messages.success(request, f"To confirm {email}, open the link that is on its way.")
        else:
            messages.warning(request, f"Too many links have gone to {email}. Try in 15 minutes.")
        return address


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
