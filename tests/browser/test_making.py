"""Making a puzzle at /make/, and playing its link."""

import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from gallery.editing.making.models import SharedPuzzle
from tests.browser.acting import Fingers, click_to_win, expect_outcome, play_on, view_on
from tests.browser.conftest import SCREENS
from tests.colour_nonograms import photo
from tests.images import BOOT, canvas_of, phone_photo, saved, shades_of

pytestmark = pytest.mark.slow


def bring(page, name, kind, content):
    page.get_by_label("Open an image").set_input_files(
        {"name": name, "mimeType": kind, "buffer": content}
    )


def mark(page, *indexes):
    for index in indexes:
        page.locator(".easel [data-shows]").nth(index).click()


def set_number(page, label, value):
    page.get_by_label(label).fill(str(value))
    page.get_by_label(label).press("Enter")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def press_twice(page, name):
    """Both clicks at once, so that a busy machine cannot put the next page between them."""
    page.get_by_role("button", name=name).evaluate("button => (button.click(), button.click())")


def await_verdict(page):
    expect(page.locator(".verdict:is(.stale, .htmx-request)")).to_have_count(0)


def expect_canvas(page, canvas):
    expect(page.locator("[name=canvas]")).to_have_value(canvas)


def test_a_photo_from_a_phone_becomes_a_link_that_a_second_browser_solves(phone, page):
    phone.goto("/make/")
    # A camera's files are large, and the page shrinks those before it sends them.
    bring(phone, "IMG_0001.jpg", "image/jpeg", phone_photo(BOOT) + bytes(1 << 20))
    expect(phone.get_by_label("longer side")).to_have_value("25")
    set_number(phone, "longer side", 6)
    expect_canvas(phone, canvas_of(BOOT))
    phone.get_by_label("Title").fill("Wellington")
    await_verdict(phone)
    phone.get_by_role("button", name="Get a link").tap()
    link = phone.locator(".link code").inner_text()

    page.goto(link)
    assert view_on(page) == "?" * 30
    expect(page.get_by_text("Wellington")).to_be_hidden()
    play_on(page).get_by_role("button", name="Hint").click()
    expect(page.locator(".hint")).to_be_visible()
    shared = SharedPuzzle.objects.get()
    click_to_win(page, shared.game, shared.puzzle)
    expect(page.get_by_text("Wellington")).to_be_in_viewport()
    title, result = (page.locator(part).first.bounding_box() for part in (".named", ".result"))
    assert title["y"] < result["y"]


def test_a_photo_becomes_a_colour_link_that_a_second_browser_solves(phone, page):
    phone.goto("/make/")
    bring(phone, "IMG_0002.jpg", "image/jpeg", photo() + bytes(1 << 20))
    set_number(phone, "longer side", 8)
    expect(phone.get_by_label("Height")).to_have_value("8")
    phone.get_by_label("Game").select_option("colour-nonogram")
    palette = phone.get_by_role("group", name="Colours", exact=True)
    expect(palette.get_by_role("button", name="Green")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".remark")).to_contain_text("no cell was changed")
    traced = phone.locator("[name=canvas]").input_value()

    # An apple, in a colour that is added, changed, and brought back by Undo and by a reload.
    press(phone, "Add a colour")
    phone.get_by_label("Any colour").fill("#ff8800")
    expect(palette.get_by_role("button", name="Orange")).to_have_attribute("aria-pressed", "true")
    press(phone, "Done")
    phone.locator(".easel [data-shows]").nth(14).tap()
    press(phone, "Change this colour")
    press_twice(phone, "Remove it")
    expect(phone.locator(".remark")).to_contain_text("rubbed out 1 cell")
    press(phone, "Undo")
    expect_canvas(phone, painted := f"{traced[:14]}c{traced[15:]}")
    phone.reload()
    expect_canvas(phone, painted)
    await_verdict(phone)
    phone.get_by_text("Download it").tap()
    with phone.expect_download() as download:
        press(phone, ".non file")
    assert "color c #ff8800" in download.value.path().read_text()
    phone.get_by_role("button", name="Get a link").tap()

    page.goto(phone.locator(".link code").inner_text())
    for name, letter in (("Green", "a"), ("Brown", "b"), ("Orange", "c")):
        play_on(page).get_by_role("button", name=name, exact=True).click()
        for index in (index for index, sign in enumerate(painted) if sign == letter):
            play_on(page).locator("[data-shows]").nth(index).click()
    expect_outcome(page, "won")


@pytest.mark.parametrize("way", ["back", "a new visit", "a copy"])
def test_a_new_image_does_not_get_the_last_link_s_title(phone, way):
    image = saved(Image.fromarray(shades_of(BOOT)))
    phone.goto("/make/")
    phone.get_by_label("Title").fill("Wellington")
    bring(phone, "boot.png", "image/png", image)
    set_number(phone, "longer side", 6)
    expect_canvas(phone, canvas_of(BOOT))
    await_verdict(phone)
    phone.get_by_role("button", name="Get a link").tap()
    expect(phone.locator(".link")).to_contain_text("Wellington")
    if way == "back":
        phone.go_back()
    else:
        phone.goto(f"/make/?from={SharedPuzzle.objects.get().key}" if way == "a copy" else "/make/")
    expect(phone.get_by_label("Title")).to_have_value("Wellington")
    bring(phone, "another.png", "image/png", image)
    expect(phone.get_by_label("Title")).to_have_value("")


def test_a_large_transparent_image_keeps_its_shape_when_the_page_shrinks_it(page):
    opacity = shades_of(BOOT, scale=200, ink=255, paper=0)
    white = Image.fromarray(np.dstack([np.full_like(opacity, 255), opacity]))
    page.goto("/make/")
    bring(page, "logo.png", "image/png", saved(white, compress_level=0))
    set_number(page, "longer side", 6)
    expect_canvas(page, canvas_of(BOOT))


def test_the_verdict_and_the_row_numbers_are_in_view_while_drawing(small_phone):
    small_phone.goto("/make/?width=6&height=30")
    mark(small_phone, 0, 7)
    await_verdict(small_phone)
    expect(small_phone.get_by_role("button", name="Mend it")).to_be_in_viewport(ratio=1)
    expect(small_phone.locator(".easel tbody th i").first).to_be_visible()
    assert small_phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press_twice(small_phone, "Mend it")
    expect(small_phone.get_by_text("No guess needed")).to_be_in_viewport(ratio=1)
    expect(small_phone.locator(".easel .changed")).to_have_count(1)


def test_the_bar_of_places_does_not_cover_the_verdict(visitor):
    page = visitor(**SCREENS["upright"])
    page.goto("/make/")
    verdict, bar = (page.locator(part).bounding_box() for part in (".verdict > header", ".places"))
    assert verdict["y"] + verdict["height"] <= bar["y"] + 1


def test_a_pinch_zooms_and_draws_nothing(phone):
    phone.goto("/make/?width=30&height=30")
    mark(phone, 0)
    first = phone.locator(".easel [data-shows]").first
    before, box = first.bounding_box(), phone.locator(".easel .board").bounding_box()
    x, y = box["x"] + 150, box["y"] + 100
    Fingers(phone).down((x, y)).down((x, y), (x + 40, y)).move((x - 30, y), (x + 90, y)).up()
    expect(first).not_to_have_js_property("offsetWidth", round(before["width"]))
    expect(phone.locator('.easel [data-shows="#"]')).to_have_count(1)


def test_work_survives_a_resize_another_game_a_reload_back_and_a_new_visit(page):
    page.goto("/make/")
    mark(page, 0, 9)
    set_number(page, "Width", 3)
    expect(page.locator(".remark")).to_contain_text("cut off 1 cell")
    page.get_by_label("Game").select_option("minesweeper")
    expect_canvas(page, "0" * 30)
    page.get_by_label("Game").select_option("nonogram")
    expect_canvas(page, "#" + "?" * 29)
    page.get_by_label("Title").fill("Dot")
    await_verdict(page)
    press_twice(page, "Get a link")
    expect(page.locator(".link")).to_be_visible()
    assert SharedPuzzle.objects.count() == 1
    for come_back in (page.go_back, page.reload, lambda: page.goto("/make/?again")):
        come_back()
        expect_canvas(page, "#" + "?" * 29)
        expect(page.get_by_label("Title")).to_have_value("Dot")
    for _ in range(3):
        press(page, "Undo")
    expect_canvas(page, "#????????#" + "?" * 90)
    expect(page.get_by_label("Width")).to_have_value("10")
    press(page, "Redo")
    expect_canvas(page, "#" + "?" * 29)


def test_a_file_says_its_game_and_a_bad_one_or_a_cut_network_loses_nothing(page):
    page.goto("/make/")
    bring(page, "grid.txt", "text/plain", b"X..\n...\n..X\n")
    expect(page.locator(".remark")).to_contain_text("Minesweeper. That was assumed")
    page.get_by_label("Read the file as").select_option("nonogram")
    expect_canvas(page, "#???????#")
    bring(page, "cat.png", "image/png", b"\x89PNG, and no more")
    expect(page.locator(".remark")).to_contain_text("cat.png: the image is damaged")
    await_verdict(page)
    page.context.set_offline(True)
    press(page, "Mend it")
    expect(page.locator(".remark")).to_have_text(
        "That needs the server, which cannot be reached just now."
    )
    expect_canvas(page, "#???????#")


def test_the_analyser_keeps_its_board_when_a_resize_leaves_too_many_mines(page):
    page.goto("/analyse/?position=8x4x16.1HHHHHHH.HHHHHHHH.HHHHHHHH.HHHHHHHH")
    page.get_by_label("Width").fill("3")
    page.get_by_label("Height").fill("2")
    press(page, "Resize")
    expect(page).to_have_url(re.compile(r"position=3x2x3\.1HH\.HHH$"))
    expect(page.locator("#toast")).to_contain_text("16 mines do not fit")


def test_a_deleted_link_leaves_a_friend_their_win_and_is_gone_after_back(visitor):
    maker, friend = visitor(), visitor()
    maker.goto("/make/")
    mark(maker, 0, 1, 2)
    await_verdict(maker)
    press(maker, "Get a link")
    friend.goto(link := maker.locator(".link code").inner_text())
    maker.get_by_text("Delete it").click()
    press(maker, "Delete for good")
    expect(maker.get_by_text("The puzzle is deleted")).to_be_visible()
    maker.go_back()
    expect(maker.get_by_text("No puzzle has this link")).to_be_visible()
    assert maker.url == link

    for index in range(3):
        play_on(friend).locator("[data-shows]").nth(index).click()
    expect(friend.get_by_text("No puzzle has this link")).to_be_visible()
    expect_outcome(friend, "won")
    assert view_on(friend).count("#") == 3
