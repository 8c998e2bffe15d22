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
# allauth would sign in by an unconfirmed address, so `SignInForm` turns an address into a name.
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_ADAPTER = "gallery.players.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "gallery.players.forms.SignInForm",
    "signup": "gallery.players.forms.SignUpForm",
    "reset_password": "gallery.players.forms.ResetForm",
    "add_email": "gallery.players.forms.ChangeEmailForm",
}
# Whoever can change the address can reset the password, so the change asks for it.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_CHANGE_EMAIL = True
# Anyone may give any address, and it belongs to the account that confirms it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
# As many tries an hour as allauth allows, but a class can spend them at once.
ACCOUNT_RATE_LIMITS = {
    "signup": "200/10m/ip",
    "login": "300/10m/ip",
    "login_failed": "100/10m/ip,5/5m/key",
    "reset_password": "200/10m/ip,5/m/key",
    "reset_password_from_key": "200/10m/ip",
    "confirm_email": "5/15m/key",
}
ACCOUNT_SESSION_REMEMBER = True
LOGIN_REDIRECT_URL = "me"
