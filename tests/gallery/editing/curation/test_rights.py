import pytest
from django.contrib.auth.models import Group, Permission

from gallery.editing.curation.models import Draft, Report
from gallery.editing.curation.rights import CURATORS, make_curators
from puzzles.models import Curation, Puzzle
from tests.curating import DRAFTS, PUZZLES, act, collection_of, json_lines, upload
from tests.playing import generated


@pytest.fixture
def pages(curator, mines):
    upload(curator, one=json_lines(generated("nonogram/6x6", 1)[0].record))
    report = Report.objects.create(series=mines, number=1, reason="other")
    return [
        "/admin/puzzles/series/",
        f"/admin/puzzles/series/{mines.pk}/change/",
        PUZZLES,
        f"{PUZZLES}browse/minesweeper/4x4/",
        f"{PUZZLES}find/?address=minesweeper/4x4/1",
        f"{PUZZLES}minesweeper/4x4/1/change/",
        DRAFTS,
        f"{DRAFTS}{Draft.objects.get().pk}/change/",
        f"{DRAFTS}upload/",
        f"{DRAFTS}generate/",
        f"{DRAFTS}draw/",
        "/admin/curation/collection/",
        "/admin/curation/collection/add/",
        f"/admin/curation/collection/{collection_of(mines, [1]).pk}/change/",
        "/admin/curation/report/",
        f"/admin/curation/report/{report.pk}/change/",
        "/admin/admin/logentry/",
    ]


@pytest.fixture
def staff(client, ada):
    ada.is_staff = True
    ada.save()
    client.force_login(ada)
    return client


def grant(user, *codenames):
    user.user_permissions.add(*Permission.objects.filter(codename__in=codenames))


def test_a_curator_opens_every_page(curator, pages):
    assert [url for url in pages if curator.get(url, follow=True).status_code != 200] == []


def test_staff_without_rights_open_none(staff, pages):
    for send in (staff.get, staff.post):
        assert [url for url in pages if send(url).status_code != 403] == []
    assert "Upload" not in staff.get("/admin/").text


@pytest.mark.parametrize("signed_in", [False, True])
def test_an_outsider_is_sent_to_sign_in(client, ada, pages, signed_in):
    if signed_in:
        client.force_login(ada)
    for send in (client.get, client.post):
        assert all(send(url).url.startswith("/admin/login/") for url in pages)


def test_the_front_page_leads_to_all_the_work(curator, mines):
    page = curator.get("/admin/").text
    for path in ("browse/minesweeper/4x4/", "find/", "upload/", "generate/", "draw/"):
        assert f'/{path}"' in page


def test_the_front_page_counts_what_waits_in_the_queues_that_one_may_see(staff, ada, mines):
    for status in ("open", "resolved"):
        Report.objects.create(series=mines, number=1, reason="other", status=status)
    grant(ada, "view_report", "view_namereport")
    page = staff.get("/admin/").text
    assert ">1 report<" in page
    assert ">0 reported names<" in page
    assert "0 drafts" not in page


def test_a_curator_cannot_reach_accounts_or_write_a_puzzle_directly(curator):
    for url in ("/admin/auth/user/", "/admin/auth/group/", f"{DRAFTS}add/", f"{PUZZLES}add/"):
        assert curator.get(url).status_code == 403
    assert curator.get("/admin/puzzles/puzzle/add/").status_code == 404


def test_migrating_gives_the_group_its_rights_and_keeps_those_that_a_host_added(db):
    rights = Group.objects.get(name=CURATORS).permissions
    before = set(rights.values_list("codename", flat=True))
    rights.set(Permission.objects.filter(codename="change_user"))
    make_curators(using="default")
    assert set(rights.values_list("codename", flat=True)) == before | {"change_user"}
    assert {"add_puzzle", "add_daily", "view_logentry"} <= before
    deletable = {name.removeprefix("delete_") for name in before if "delete" in name}
    assert deletable == {"draft", "collection", "daily", "sharedpuzzle"}


def test_someone_who_may_only_look_changes_nothing(staff, ada, pages):
    grant(ada, "view_curation", "view_draft", "view_collection", "view_report")
    for url in pages:
        assert staff.get(url, follow=True).status_code in (200, 403)
    browse = f"{PUZZLES}browse/minesweeper/4x4/"
    assert "Nothing was changed" in act(staff, browse, "hide", [1])
    act(staff, DRAFTS, "publish", [Draft.objects.get().pk])
    assert not Curation.objects.exclude(series=None).exists()
    assert not Puzzle.objects.exists()


def test_editing_a_draft_is_not_the_right_to_publish_it(staff, ada, pages):
    grant(ada, "change_draft")
    staff.post(f"{DRAFTS}{Draft.objects.get().pk}/change/", {"title": "Mine", "_publish": "1"})
    assert Draft.objects.get().curation.title == "Mine"
    assert not Puzzle.objects.exists()


def test_the_history_shows_a_curator_nothing_of_accounts(curator, admin_client):
    admin_client.post("/admin/auth/group/add/", {"name": "Secret society"})
    assert "Secret society" in admin_client.get("/admin/admin/logentry/").text
    assert "Secret society" not in curator.get("/admin/admin/logentry/").text
