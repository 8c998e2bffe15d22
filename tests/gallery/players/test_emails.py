from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.db.models.signals import pre_save
from django.test import Client
from django.utils import timezone

from gallery.players.emails import accounts_with
from tests.playing import PASSWORD
from tests.racing import interrupted

OLD, NEW = "ada@example.com", "new@example.com"


@pytest.fixture(autouse=True)
def signed_in(client, ada):
    client.force_login(ada)


def change(client, email=NEW):
    return client.post("/accounts/email/", {"email": email, "action_add": ""}, follow=True)


def edit(admin_client, account, email=NEW):
    fields = {"username": account.username, "email": email, "is_active": "on"}
    joined = {"date_joined_0": "2020-01-01", "date_joined_1": "00:00"}
    return admin_client.post(f"/admin/auth/user/{account.pk}/change/", fields | joined)


def in_force(email):
    return (
        Client().post("/accounts/login/", {"login": email, "password": PASSWORD}).status_code > 300
    )


def test_a_new_address_replaces_the_old_which_is_told(client, mailoutbox):
    for _ in range(2):
        assert f"is now {NEW}" in change(client, "New@Example.com").text
    assert [(mail.to, mail.subject) for mail in mailoutbox] == [
        ([OLD], "Foothold: Your email address was changed"),
        ([NEW], "Foothold: Confirm your email address"),
    ]
    assert (in_force(OLD), in_force(NEW)) == (False, True)
    assert NEW in client.get("/me/").text


def test_changing_back_and_forth_does_not_flood_an_inbox(client, mailoutbox):
    for email in [NEW, OLD] * 4:
        change(client, email)
    assert [mail.to for mail in mailoutbox].count([NEW]) == 2


@pytest.mark.parametrize("how", ["on the account", "as a second address"])
def test_another_account_s_address_is_refused(client, how):
    bob = User.objects.create_user("bob", "New@example.com" if how == "on the account" else "")
    if not bob.email:
        EmailAddress.objects.create(user=bob, email=NEW)
    assert "Another account has that email address" in change(client).text
    assert in_force(OLD)


def test_an_account_that_has_several_addresses_can_keep_one(client, ada):
    EmailAddress.objects.create(user=ada, email=NEW)
    assert client.get("/accounts/email/").text.count("Keep only this one") == 2
    change(client)
    assert (in_force(OLD), in_force(NEW)) == (False, True)


def test_an_address_can_be_removed(client):
    client.post("/accounts/email/", {"email": OLD, "action_remove": ""})
    assert not in_force(OLD)


def test_a_browser_that_was_left_signed_in_must_give_the_password(client):
    User.objects.update(last_login=timezone.now() - timedelta(hours=1))
    [(asking, _)] = change(client).redirect_chain
    assert User.objects.get().email == OLD
    client.post(asking, {"password": PASSWORD})
    assert User.objects.get().email == NEW


def test_the_admin_follows_the_same_rules(client, ada, admin_client, admin_user):
    change(client, OLD)
    assert "Another account has" in edit(admin_client, ada, admin_user.email).text
    edit(admin_client, ada)
    assert (in_force(OLD), in_force(NEW)) == (False, True)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("way", ["signing up", "changing it", "the admin"])
def test_of_two_who_ask_for_an_address_at_once_the_later_is_refused(client, admin_client, way):
    change(client, OLD)
    bob, browser = User.objects.create_user("bob", password=PASSWORD), Client()
    if way == "changing it":
        browser.force_login(bob)
    newcomer = {"username": "cyd", "email": NEW, "password1": PASSWORD}
    rival = {
        "signing up": lambda: browser.post("/accounts/signup/", newcomer),
        "changing it": lambda: change(browser),
        "the admin": lambda: edit(admin_client, bob),
    }[way]
    refusal = interrupted(lambda: change(client), pre_save, rival).result()
    assert {account.username for account in accounts_with(NEW)} == {"ada"}
    assert "Another account has that email address" in refusal.text
