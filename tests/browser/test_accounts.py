import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from gallery.community.daily.choosing import daily_on
from gallery.community.daily.models import today
from tests.browser.acting import sign_in
from tests.playing import PASSWORD

pytestmark = pytest.mark.slow


def test_a_double_click_sends_a_form_once(page):
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    sent = page.locator("main form").evaluate(
        """form => {
            let sent = 0;
            addEventListener("submit", (event) => { sent += !event.defaultPrevented; });
            form.requestSubmit();
            form.requestSubmit();
            return sent;
        }"""
    )
    expect(page.get_by_role("heading", name="ada")).to_be_visible()
    assert (sent, User.objects.count()) == (1, 1)


def test_a_download_saves_a_file_or_says_why_not(page, ada):
    sign_in(page, "ada")
    page.goto("/me/")
    link = page.get_by_role("link", name="Download my data")
    with page.expect_download() as download:
        link.click()
    assert "ada@example.com" in download.value.path().read_text()
    page.context.clear_cookies(name="sessionid")
    link.click()
    expect(page.get_by_text("You are signed out, so nothing was downloaded")).to_be_visible()


@pytest.mark.parametrize(
    ("zone", "time"), [("America/Lima", "7:00.PM"), ("Asia/Kolkata", "5:30.AM")]
)
def test_the_daily_s_deadline_is_in_local_time_and_says_when_it_has_passed(visitor, zone, time):
    daily, page = daily_on("minesweeper", today()), visitor(timezone_id=zone, locale="en-US")
    page.clock.set_fixed_time(daily.ends - timedelta(minutes=90))
    page.goto(daily.get_absolute_url())
    before = page.get_by_text("The day ends")
    expect(before).to_have_text(re.compile(f"at {time} your time, in 1.h.30.min"))
    page.clock.set_fixed_time(daily.ends)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("This day has ended")).to_be_visible()
    expect(before).to_be_hidden()
