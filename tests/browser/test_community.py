import pytest
from playwright.sync_api import expect

from gallery.players.models import Player
from tests.browser.acting import click_to_win, entry_on, sign_in
from tests.community import guest, member, solve
from tests.playing import entry_of

pytestmark = pytest.mark.slow

SHOW = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_one_players_solve_appears_on_anothers_wall_and_total(visitor, nonograms, ada):
    solver, watcher, entry = visitor(), visitor(), entry_of(nonograms, 3)
    watcher.goto(nonograms.get_absolute_url())
    card = watcher.locator(f'.card[data-subject="{entry.address}"]')
    total, clues = watcher.locator("#crowd-total strong"), card.locator(".thumbnail").inner_html()
    expect(total).to_have_text("0")
    card.focus()

    sign_in(solver, "ada")
    solver.goto(entry.get_absolute_url())
    click_to_win(solver, entry.game, entry.puzzle)
    expect(solver.get_by_text("You are the first to solve this puzzle")).to_be_visible()

    expect(total).to_have_text("1")
    expect(card).to_contain_text("solved by someone else")
    expect(watcher.locator(".card.fallen")).to_have_count(1)
    expect(watcher.locator("#crowd-recent")).to_contain_text("First solved by ada")
    expect(watcher.locator("#crowd-playing")).to_contain_text("ada")
    # A reload, or a new card in its place, would have taken the focus.
    expect(card).to_be_focused()
    assert card.locator(".thumbnail").inner_html() == clues
    assert not any(cookie["name"] == "sessionid" for cookie in watcher.context.cookies())

    solver.get_by_role("link", name="Next that nobody has solved").click()
    solver.wait_for_url("**/?status=nobody")
    assert entry_on(solver).number != entry.number


def test_polling_rests_in_a_hidden_tab_and_behind_a_game(page, mines):
    page.clock.install()
    page.goto("/")
    page.evaluate("() => { window.polls = 0; }")
    page.locator(".crowd").evaluate(
        "crowd => crowd.addEventListener('htmx:beforeSend', () => window.polls++)"
    )

    def polls_in_a_minute():
        before = page.evaluate("polls")
        page.clock.run_for(60_000)
        return page.evaluate("polls") - before

    page.evaluate(SHOW, True)
    assert polls_in_a_minute() == 0
    solve(guest(), mines, 1)
    page.evaluate(SHOW, False)
    expect(page.locator("#crowd-total strong")).to_have_text("1")
    assert polls_in_a_minute() > 0
    page.locator(".card").first.click()
    expect(page.locator("foothold-play")).to_be_visible()
    assert polls_in_a_minute() == 0


def test_the_map_works_by_keyboard_and_keeps_the_focus_through_a_poll(page, mines):
    page.goto(mines.get_absolute_url())
    parts = page.locator("#crowd-map a")
    parts.first.press("ArrowRight")
    solve(guest(), mines, 1)
    expect(page.locator("#crowd-total strong")).to_have_text("1")
    expect(parts.first).to_have_attribute("title", "1 to 56: 1 of 56 solved")
    expect(parts.nth(1)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".card").first).to_have_attribute("data-number", "57")


@pytest.mark.parametrize("use", ["focus", "hover"])
def test_the_feed_goes_on_around_a_link_in_use(page, mines, use):
    ada = member("ada")
    solve(ada, mines, 1)
    page.goto(mines.get_absolute_url())
    feed = page.locator("#crowd-recent")
    link = feed.get_by_role("link", name="No. 1", exact=True)
    getattr(link, use)()
    held = link.element_handle()

    def poll():
        page.evaluate(SHOW, False)

    solve(guest(), mines, 2)
    Player.objects.update(opted_out=True)
    poll()
    expect(feed).to_contain_text("No. 2")
    expect(feed).not_to_contain_text("ada")
    for number in range(3, 9):
        solve(guest(), mines, number)
    poll()
    expect(feed).to_contain_text("No. 8")
    expect(feed.locator("li")).to_have_count(4)
    assert held.evaluate(f"link => link.matches(':{use}')")
