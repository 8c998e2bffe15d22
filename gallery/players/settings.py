"""How people sign up and sign in. `gallery.settings` takes all of these."""

AUTHENTICATION_BACKENDS = [
    # Sessions store this path, so replacing it with a subclass would sign everyone out.
    "allauth.account.auth_backends.AuthenticationBackend",
    "gallery.players.backends.ExactNameBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_ADAPTER = "gallery.players.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "gallery.players.forms.SignInForm",
    "add_email": "gallery.players.forms.ChangeEmailForm",
}
# Whoever can change the address can reset the password, so the change asks for it.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
LOGIN_REDIRECT_URL = "me"
