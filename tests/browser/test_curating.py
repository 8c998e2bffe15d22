from pathlib import Path

import pytest
from playwright.sync_api import expect

from gallery.editing.curation.collecting import addresses_in, extend
from gallery.editing.curation.models import Draft, Report
from puzzles.models import Curation
from tests.browser.acting import click_to_win, entry_on, open_in_dialog, sign_in
from tests.curating import collection_of, make_curator, numbers_in

pytestmark = pytest.mark.slow

FILES = Path(__file__).parents[3] / "shared" / "files"


@pytest.fixture
def desk(page):
    """The admin's front page, as a curator who is no superuser sees it."""
    sign_in(page, make_curator().username)
    page.goto("/admin/")
    return page


def mark(page, *indexes):
    for index in indexes:
        page.locator(".easel [data-shows]").nth(index).click()


@pytest.mark.skipif(not FILES.exists(), reason="needs ../shared/files")
def test_a_curator_publishes_a_real_file_into_a_collection_and_a_player_solves_it(desk, visitor):
    desk.locator(".model-collection").get_by_role("link", name="Add").click()
    desk.get_by_label("Title").press_sequentially("Old favourites")
    desk.get_by_role("button", name="Save", exact=True).first.click()

    desk.goto("/admin/")
    desk.get_by_role("link", name="Upload").click()
    desk.get_by_label("Files").set_input_files(
        [FILES / "db-webpbn-1.non", FILES / "jwilk-data001.nin"]
    )
    desk.get_by_role("button", name="Upload").click()
    refusal = desk.get_by_role("row", name="jwilk-data001.nin")
    expect(refusal).to_contain_text("It is ambiguous: it has more than one solution")
    expect(refusal.locator(".thumbnail")).to_have_count(2)

    title = Draft.objects.get().curation.title
    desk.get_by_role("link", name="Review and publish").click()
    desk.locator(".action-select").check()
    desk.locator("[name=action]").select_option(label="Publish the drafts")
    desk.locator("[name=collection]").select_option(label="Old favourites")
    desk.get_by_role("button", name="Go").click()
    expect(desk.locator(".messagelist")).to_contain_text("Published 1 draft: nonogram/5x10/1")

    player = visitor()
    player.goto("/collections/")
    player.get_by_role("link", name="Old favourites").click()
    player.locator(".card", has_text=title).click()
    entry = entry_on(player)
    click_to_win(player, entry.game, entry.puzzle)
    expect(player.locator(".card.solved")).to_have_count(1)
    player.get_by_role("link", name="Next", exact=True).click()
    player.wait_for_url("/collections/old-favourites/")
    expect(player.locator(".headway")).to_have_text("All solved")


def test_a_curator_hides_a_page_of_a_census(mines, desk):
    desk.get_by_role("link", name="4×4 Minesweeper").click()
    desk.get_by_role("link", name="Hard 296").click()
    desk.get_by_label("Select all on this page").check()
    expect(desk.locator(".action-counter")).to_have_text("50 of 50 selected")
    desk.locator("[name=action]").select_option("hide")
    desk.get_by_role("button", name="Go").click()
    expect(desk.locator("#result_list .badge")).to_have_count(50)
    assert Curation.objects.filter(hidden=True).count() == 50


def test_a_curator_draws_a_board_and_saves_it(desk):
    desk.goto("/admin/curation/draft/draw/?game=minesweeper&width=14&height=2")
    mark(desk, 13)
    expect(desk.locator(".verdict")).to_contain_text("Logic stops here")
    desk.get_by_role("button", name="Undo").click()
    mark(desk, 11)
    desk.get_by_role("button", name="Start", exact=True).click()
    mark(desk, 1, 0)
    expect(desk.locator("[name=canvas]")).to_have_value("S0000000000X00" + "0" * 14)
    desk.get_by_role("button", name="Mine").click()
    mark(desk, 25)
    expect(desk.locator(".verdict")).to_contain_text("No guess needed")
    desk.get_by_role("button", name="Save as a draft").click()
    expect(desk.locator(".messagelist")).to_have_text("Saved as a draft.")


def test_numbers_typed_under_a_puzzle_keep_its_series_when_tiles_move(mines, nonograms, desk):
    picks = collection_of(mines, [1])
    extend(picks, [(nonograms, 9)])
    desk.goto(f"/admin/curation/collection/{picks.pk}/change/")
    field = desk.get_by_label("Puzzles")
    field.fill(f"{field.input_value()}\n2 - 4\n#6, 7")
    desk.locator(".tiles li").first.get_by_label("Move later").click()
    desk.get_by_role("button", name="Save", exact=True).first.click()
    expect(desk.locator(".messagelist")).to_contain_text("changed successfully")
    typed = [(nonograms, number) for number in (2, 3, 4, 6, 7)]
    assert addresses_in(picks) == [(nonograms, 9), (mines, 1), *typed]


def test_a_curator_reorders_a_collection_by_dragging_and_by_buttons(mines, desk):
    picks = collection_of(mines, [1, 2, 3, 4])
    desk.goto(f"/admin/curation/collection/{picks.pk}/change/")
    tiles = desk.locator(".tiles li")
    tiles.nth(3).drag_to(tiles.nth(0))
    tiles.nth(1).get_by_label("Move later").click()
    tiles.nth(3).get_by_label("Remove").click()
    desk.get_by_role("button", name="Save", exact=True).first.click()
    expect(desk.locator(".messagelist")).to_contain_text("changed successfully")
    assert numbers_in(picks) == [4, 2, 1]


def test_a_player_draws_a_picture_and_is_taken_to_its_puzzle(every_nonogram, page):
    page.goto("/nonogram/5x5/")
    page.get_by_role("link", name="Draw a picture").click()
    page.wait_for_url("**/draw/")
    mark(page, 0, 6)
    expect(page.locator(".rivals .thumbnail")).to_have_count(2)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Space")
    cells = page.locator(".easel [data-shows]")
    cells.nth(20).drag_to(cells.nth(24))
    expect(page.locator("[name=canvas]")).to_have_value("##????#" + "?" * 13 + "#####")
    expect(page.locator(".verdict b, .verdict text.clue")).to_contain_text("5")
    page.get_by_role("link", name="Go to No.").click()
    assert entry_on(page).puzzle.row_clues == ((2,), (1,), (), (), (5,))


def test_a_guest_likes_and_reports_a_puzzle_without_leaving_the_wall(mines, phone):
    phone.goto("/minesweeper/4x4/")
    open_in_dialog(phone)
    phone.get_by_role("button", name="Like").tap()
    expect(phone.get_by_role("button", name="Like 1")).to_have_attribute("aria-pressed", "true")
    phone.get_by_role("link", name="Report", exact=True).tap()
    expect(phone.get_by_role("button", name="Send the report")).to_be_in_viewport()
    phone.get_by_label("What is wrong?").select_option("guess")
    phone.get_by_role("button", name="Send the report").tap()
    expect(phone.locator("#theatre .report")).to_contain_text("Thank you")
    assert Report.objects.get().reason == "guess"


def test_a_players_drawing_survives_back_and_a_reload_but_not_a_new_visit(every_nonogram, page):
    page.goto("/draw/")
    cells, canvas = page.locator(".easel [data-shows]"), page.locator("[name=canvas]")
    mark(page, 0)
    cells.nth(20).drag_to(cells.nth(24))
    expect(page.locator(".verdict.htmx-request")).to_have_count(0)
    page.get_by_role("link", name="Go to No.").click()
    expect(page.locator("foothold-play")).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(canvas).to_have_value("#" + "?" * 19 + "#####")
        expect(page.locator('.easel [data-shows="#"]')).to_have_count(6)
        expect(page.get_by_role("link", name="Go to No.")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(canvas).to_have_value("#" + "?" * 24)
    page.get_by_role("link", name="5×5 Nonogram").click()
    page.get_by_role("link", name="Draw a picture").click()
    expect(canvas).to_have_value("?" * 25)


def test_a_curators_drawing_and_credit_survive_back_and_a_reload(desk):
    desk.goto("/admin/curation/draft/draw/?game=nonogram&width=6&height=6")
    mark(desk, 0, 1)
    desk.get_by_label("Author").press_sequentially("Ada")
    desk.reload()
    desk.get_by_role("link", name="Drafts").click()
    desk.go_back()
    expect(desk.locator(".verdict")).to_contain_text("No guess needed")
    desk.get_by_role("button", name="Save as a draft").click()
    expect(desk.locator(".messagelist")).to_have_text("Saved as a draft.")
    assert Draft.objects.get().curation.author == "Ada"
