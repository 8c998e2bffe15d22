import re
import runpy
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils import timezone

from gallery import settings as site_settings
from gallery.players.models import InheritedAddress
from tests.playing import PASSWORD

OLD, NEW = "ada@example.com", "new@example.com"
RESET = "/accounts/password/reset/"


@pytest.fixture(autouse=True)
def signed_in(client, ada):
    client.force_login(ada)


@pytest.fixture
def opened_by(mailoutbox):
    """The account that an address signs in to, which must be the one that it resets."""

    def account(email):
        browser = Client()
        browser.post(RESET, {"email": email})
        resets = re.search(r"password for (\w+),", mailoutbox.pop().body)
        browser.post("/accounts/login/", {"login": email, "password": PASSWORD})
        name = browser.get("/me/").context["user"].get_username()
        assert name == (resets[1] if resets else "")
        return name

    return account


def change(client, email=NEW):
    return client.post("/accounts/email/", {"email": email, "action_add": ""}, follow=True)


def sign_up(name, email):
    fields = {"username": name, "email": email, "password1": PASSWORD}
    return Client().post("/accounts/signup/", fields, follow=True)


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]


def test_a_new_address_replaces_the_old_once_it_is_confirmed(client, mailoutbox, opened_by):
    change(client, "New@Example.com")
    [asking] = mailoutbox
    assert (asking.to, opened_by(OLD), opened_by(NEW)) == ([NEW], "ada", "")
    assert NEW not in client.get("/me/").text
    client.post(link_in(asking))
    assert (mailoutbox[1].to, "was changed" in mailoutbox[1].subject) == ([OLD], True)
    assert (opened_by(OLD), opened_by(NEW)) == ("", "ada")
    assert NEW in client.get("/me/").text
    assert "no longer works" in client.get(link_in(asking)).text


def test_a_mistyped_address_costs_no_inherited_one_and_its_link_dies(
    client, ada, mailoutbox, opened_by
):
    ada.emailaddress_set.update(verified=False)
    InheritedAddress.objects.create(address=ada.emailaddress_set.get())
    change(client, "typo@example.com")
    change(client)
    assert "no longer works" in client.get(link_in(mailoutbox[0])).text
    assert opened_by(OLD) == "ada"


def test_an_unconfirmed_address_opens_nothing_and_does_not_block_its_owner(mailoutbox, opened_by):
    sign_up("squatter", NEW)
    assert opened_by(NEW) == ""
    sign_up("grace", NEW)
    squatters, owners = map(link_in, mailoutbox)
    for link in (owners, squatters):
        Client().post(link)
    assert opened_by(NEW) == "grace"


@pytest.mark.parametrize("email", [OLD, NEW])
@pytest.mark.parametrize("way", ["signing up", "changing it"])
def test_a_member_s_address_is_answered_like_any_other(opened_by, email, way):
    if way == "signing up":
        answer = sign_up("bob", email)
    else:
        answer = change(sign_up("bob", "").client, email)
    assert f"To confirm {email}, open the link" in answer.text
    assert opened_by(OLD) == "ada"


def test_asking_again_and_again_does_not_flood_an_inbox(client, mailoutbox):
    for _ in range(7):
        answer = change(client)
    assert len(mailoutbox) == 5
    assert "Too many links" in answer.text


def test_an_address_can_be_removed_while_another_waits(client, opened_by):
    change(client)
    client.post("/accounts/email/", {"email": OLD, "action_remove": ""})
    assert (opened_by(OLD), opened_by(NEW)) == ("", "")


def test_a_browser_that_was_left_signed_in_must_give_the_password(client, mailoutbox):
    User.objects.update(last_login=timezone.now() - timedelta(hours=1))
    [(asking, _)] = change(client).redirect_chain
    assert not mailoutbox
    client.post(asking, {"password": PASSWORD})
    assert mailoutbox[0].to == [NEW]


def test_an_address_from_staff_ends_the_old_and_must_be_confirmed(ada, admin_client, opened_by):
    fields = {"username": "ada", "email": NEW, "is_active": "on"}
    joined = {"date_joined_0": "2020-01-01", "date_joined_1": "00:00"}
    admin_client.post(f"/admin/auth/user/{ada.pk}/change/", fields | joined)
    assert (opened_by(OLD), opened_by(NEW)) == ("", "")
    assert ada.emailaddress_set.get().email == NEW


def test_a_site_without_mail_says_so_and_writes_none(client, settings, mailoutbox):
    settings.SENDS_MAIL = False
    for page in (
        client.get(RESET),
        client.post(RESET, {"email": OLD}),
        client.get(RESET + "done/"),
    ):
        assert "reset is unavailable" in page.text
    for page in (Client().get("/accounts/signup/"), change(client)):
        assert 'type="email"' not in page.text
    assert "only its host can reset" in sign_up("bob", NEW).text
    assert (mailoutbox, User.objects.get(username="bob").email) == ([], "")


@pytest.mark.parametrize(
    ("given", "start"),
    [
        ({"ALLOWED_HOSTS": ["localhost", "127.0.0.1"]}, "http://localhost:8000/"),
        ({"ALLOWED_HOSTS": ["127.0.0.1", ".example.org"]}, "http://example.org:8000/"),
        ({"SECURE_SSL_REDIRECT": True}, "https://example.org/"),
        ({"SITE_URL": "https://example.net:8443"}, "https://example.net:8443/"),
    ],
)
def test_no_link_takes_its_host_or_port_from_the_request(settings, mailoutbox, given, start):
    settings.ALLOWED_HOSTS = ["example.org", "127.0.0.1"]
    for name, value in given.items():
        setattr(settings, name, value)
    asked = {"HTTP_HOST": "127.0.0.1:666", "SERVER_PORT": "8000", "wsgi.url_scheme": "https"}
    Client().post(RESET, {"email": OLD}, **asked)
    Client().post(RESET, {"email": NEW}, **asked)
    newcomer = {"username": "bob", "email": NEW, "password1": PASSWORD}
    Client().post("/accounts/signup/", newcomer, **asked)
    assert [link_in(mail).partition("accounts/")[0] for mail in mailoutbox] == [start] * 3


@pytest.mark.parametrize(
    "environment",
    [
        {"FOOTHOLD_URL": "example.com"},
        {"FOOTHOLD_URL": "https://example.com/puzzles"},
        {"FOOTHOLD_HOSTS": "*", "EMAIL_URL": "dummymail://"},
    ],
)
def test_settings_that_would_give_broken_links_are_refused(monkeypatch, environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match="FOOTHOLD_URL"):
        runpy.run_path(site_settings.__file__)


def test_the_site_s_url_may_name_another_variable_and_end_in_a_slash(monkeypatch):
    monkeypatch.setenv("FOOTHOLD_URL", "$PUBLIC_URL")
    monkeypatch.setenv("PUBLIC_URL", "https://example.com/")
    assert runpy.run_path(site_settings.__file__)["SITE_URL"] == "https://example.com"
