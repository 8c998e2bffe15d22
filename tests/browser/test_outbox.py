"""Moves that are made with the network cut arrive once it is back, whatever the page is by then."""

import re

import pytest
from playwright.sync_api import expect

from gallery.play.models import Attempt
from gallery.players.models import Player
from gallery.progress.models import Solve
from tests.browser.acting import cell, click_to_win, open_in_dialog, play_on, settled, view_on
from tests.browser.boards import played
from tests.community import hide
from tests.playing import entry_of

pytestmark = pytest.mark.slow


@pytest.fixture
def entry(nonograms):
    return entry_of(nonograms)


def finish_offline(page, entry):
    settled(page)
    page.context.set_offline(True)
    click_to_win(page, entry.game, entry.puzzle, is_online=False)
    expect(page.get_by_text("This win is kept")).to_be_visible()


def test_a_win_arrives_after_its_dialog_is_closed_and_ticks_its_card(any_screen, series):
    page, entry = any_screen, entry_of(series)
    page.goto(f"/{series.slug}/")
    card = page.locator(f'.card[data-subject="{entry.address}"]')
    open_in_dialog(page, entry.number)
    finish_offline(page, entry)
    page.get_by_role("button", name="Close the puzzle").click()
    page.context.set_offline(False)
    expect(card).to_contain_class("solved")
    assert Solve.objects.get().address == entry.address


def test_a_win_arrives_from_another_page_after_its_tab_is_closed_with_its_times(page, entry):
    page.goto(entry.get_absolute_url())
    finish_offline(page, entry)
    [kept] = page.evaluate(
        """Object.keys(localStorage).filter(key => key.includes(":go:"))
            .map(key => JSON.parse(localStorage[key]))"""
    )
    context = page.context
    page.close()
    context.set_offline(False)
    other = context.new_page()
    other.goto("/learn/")
    other.wait_for_function("() => !Object.keys(localStorage).join().includes(':go:')")
    moments = [gesture["at"] for gesture in kept["gestures"] for _ in gesture["moves"]]
    assert [move[3] for move in Attempt.objects.get().log] == moments
    assert Solve.objects.get().milliseconds == moments[-1] > 0


def test_two_games_of_a_newcomer_arrive_as_one_guests(page, nonograms):
    page.route("**/attempts/", lambda route: route.abort())
    for number in (1, 2):
        page.goto(entry_of(nonograms, number).get_absolute_url())
        cell(page, 0, 0).click(button="right")
    page.goto("about:blank")
    page.unroute("**/attempts/")
    for number in (1, 2):
        page.goto(entry_of(nonograms, number).get_absolute_url())
        settled(page)
    assert list(Attempt.objects.values_list("move_count", flat=True)) == [1, 1]
    assert Player.objects.count() == 1


@pytest.mark.parametrize("answer", ["lost on the way", "a wifi login page"])
def test_a_batch_with_no_true_answer_goes_again_and_is_played_once(page, entry, answer):
    page.goto(entry.get_absolute_url())
    cell(page, 0, 0).click(button="right")
    settled(page)

    def interfere(route):
        if answer == "lost on the way":
            route.fetch()
            route.abort()
        else:
            route.fulfill(body="<p>Please sign in to the wifi</p>", content_type="text/html")

    page.route("**/attempts/", interfere)
    cell(page, 0, 1).click(button="right")
    assert not play_on(page).evaluate("play => play.session.outbox.deliver()")
    expect(page.get_by_text("Play on: your moves are kept")).to_be_visible()
    cell(page, 0, 2).click(button="right")
    page.unroute_all(behavior="wait")
    assert [move.column for move in played(page)] == [0, 1, 2]
    expect(page.get_by_text("Play on: your moves are kept")).to_be_hidden()


def test_moves_that_can_never_be_played_are_owned_up_to(page, entry):
    page.goto(entry.get_absolute_url())
    cell(page, 0, 0).click()
    settled(page)
    page.route("**/attempts/", lambda route: route.abort())
    cell(page, 0, 1).click()
    page.goto("about:blank")
    page.unroute("**/attempts/")
    hide(entry.series, entry.number)
    page.goto("/learn/")
    expect(page.get_by_text(re.compile("could not be counted.* has no puzzle"))).to_be_visible()


def test_back_shows_a_board_as_it_was_left(page, entry):
    page.goto(entry.get_absolute_url())
    cell(page, 0, 0).click(button="right")
    settled(page)
    page.goto("/learn/")
    page.go_back()
    expect(cell(page, 0, 0)).to_have_attribute("data-shows", "x")
    page.get_by_role("button", name="Undo").click()
    assert (len(played(page)), view_on(page)) == (2, "?" * 16)


def test_a_game_is_played_to_its_end_with_storage_switched_off(page, entry):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('off'); } })"
    )
    page.goto(entry.get_absolute_url())
    finish_offline(page, entry)
    page.context.set_offline(False)
    expect(page.get_by_text("You are the first to solve")).to_be_visible()
