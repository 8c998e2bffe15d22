from secrets import token_hex

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client

from gallery.players import names
from gallery.players.models import NameReport, Player
from tests.community import client_of, guest, member, merge, solve
from tests.curating import act, history, make_curator

QUEUE = "/admin/players/namereport/"
RESERVED = """admin ADMIN Adm1n ad_min admin2 аdmin ａｄｍｉｎ SiteAdmin ada_admin someone S0meone
guest a_guest Foothold foothold-team TheRealFoothold FootholdStaff staff curator Moderator7 You"""
OBSCENE = """fuck FuckYou xXfuckXx f_u_c_k fUcK fuuuck phuck sh1t shithead BigDick dickhead asshole
a55hole n1gger cunt69 b1tch wh0re faggot penis69 rapist cumslut big_ass wanker heilhitler KKK"""
INNOCENT = """Scunthorpe Penistone Hancock Dickinson Dickson Dick_Smith Van_Dyke Cummings Sexton
Matsushita Kshitij Dikshit Shital Anusha Analia Ana_L Ana1990 Assange Fukuda Phuc Nazir Nigel Titus
Wankhede Fagan Cumhur Spicer Montenegro Semenya Pornchai Sanal Whitler ChrisHit who_reads WhoReads
therapist grape torpedo Bass55 Sussex badminton Falstaff MagicStaff Yousef someone_else Modric
foothold_fan rootbeer Zoë Дмитрий 数独 ada@home 12345 x kung_fu Abo_Ali JohnKK"""


def sign_up(name):
    """With a password of its own, or it would be taken for the last form sent again."""
    return Client().post("/accounts/signup/", {"username": name, "password1": token_hex()})


def report(client, name="rude"):
    return client.post("/accounts/report-name/", {"name": name, "reason": "offensive"})


@pytest.fixture
def curator(db):
    client = Client()
    client.force_login(make_curator())
    return client


@pytest.mark.parametrize(
    ("listed", "objection"),
    [
        (RESERVED, names.RESERVED),
        (OBSCENE, names.OFFENSIVE),
        ("ada@example.com", names.AN_ADDRESS),
        (INNOCENT, None),
    ],
    ids=["reserved", "obscene", "address", "innocent"],
)
def test_names_are_judged_by_their_words_not_their_letters(listed, objection):
    assert [name for name in listed.split() if names.objection_to(name) != objection] == []


def test_the_site_s_own_name_is_reserved(settings):
    settings.SITE_NAME = "Logic (Club)"
    assert names.objection_to("logic_club") == names.RESERVED


@pytest.mark.parametrize("name", ["admin", "someone", "FuckYou"])
def test_sign_up_says_why_it_refuses_a_name(db, name):
    assert names.objection_to(name) in sign_up(name).text
    assert not User.objects.exists()


@pytest.mark.parametrize(("first", "second"), [("Ada", "aDA"), ("Émile", "émile"), ("ada", "ａda")])
def test_no_door_admits_another_spelling_of_a_name(admin_client, first, second):
    sign_up(first)
    assert names.TAKEN in sign_up(second).text
    added = admin_client.post("/admin/auth/user/add/", {"username": second})
    assert names.TAKEN in added.text
    with pytest.raises(CommandError, match=f"already taken, by “{first}”"):
        call_command("createsuperuser", username=second, email="", interactive=False)
    assert User.objects.count() == 2


def test_a_superuser_may_have_a_reserved_name(db):
    call_command("createsuperuser", username="admin", email="", interactive=False, verbosity=0)
    assert User.objects.get().is_superuser


def test_a_name_that_is_given_up_is_free_again(ada):
    ada.username = "lovelace"
    ada.save()
    assert [sign_up(name).status_code for name in ("LOVELACE", "Ada")] == [200, 302]


def test_a_name_is_reported_from_where_it_is_shown_and_once_only(client, nonograms):
    solve(member("rude"), nonograms, 1)
    for page in ("/rankings/", "/nonogram/4x4/1/"):
        assert "/accounts/report-name/?name=rude" in client.get(page).text
    for _ in range(2):
        report(client, "RUDE")
    assert NameReport.objects.get().name == "rude"


def test_a_report_does_not_betray_a_hidden_name(client, db):
    member("shy", opted_out=True)
    for name in ("shy", "nobody-at-all"):
        assert "shows no player of that name" in report(client, name).text


def test_a_guest_s_reports_follow_them(db):
    member("rude")
    visitor, ada = guest(), member("ada")
    report(client_of(visitor))
    merge(visitor, ada)
    assert NameReport.objects.get().player == ada


def test_a_withheld_name_is_shown_nowhere_until_its_owner_chooses_another(curator, nonograms):
    player = member("rude")
    solve(player, nonograms, 1)
    owner = client_of(player)

    def shown(name):
        pages = ("/", "/rankings/", "/nonogram/4x4/", "/nonogram/4x4/1/")
        return [name in Client().get(page).text for page in pages]

    assert owner.post("/me/rename/", {"username": "early"}).url == "/me/"
    for _ in range(2):
        report(Client())
    assert all(shown("rude"))
    assert "Resolved: 2 reports" in act(curator, QUEUE, "withhold", NameReport.objects.first().pk)
    assert len(history()) == 2
    assert not any(shown("rude"))
    assert "Choose another name" in owner.get("/me/").text
    for refused in ("RUDE", "admin", "cora", "two words"):
        assert owner.post("/me/rename/", {"username": refused}).context["form"].errors
    owner.post("/me/rename/", {"username": "polite"})
    assert all(shown("polite"))
    assert "withheld that name" in sign_up("Rude").text


def test_a_curator_can_dismiss_a_report_or_undo_a_withholding(curator):
    member("rude")
    report(Client())
    pk = NameReport.objects.get().pk
    for action, withheld in (("dismiss", False), ("withhold", True), ("restore", False)):
        act(curator, f"{QUEUE}?status=all", action, pk)
        assert Player.objects.get(user__username="rude").name_withheld == withheld
    assert NameReport.objects.get().status == "dismissed"


def test_an_old_report_does_not_withhold_a_new_name(curator):
    player = member("rude")
    report(Client())
    User.objects.filter(player=player).update(username="polite")
    assert "Changed to polite" in curator.get(QUEUE).text
    act(curator, QUEUE, "withhold", NameReport.objects.get().pk)
    assert not Player.objects.filter(name_withheld=True).exists()
