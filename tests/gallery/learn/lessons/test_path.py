import re
from html import escape

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from gallery.learn.lessons.path import DRILLS, Path
from gallery.play.models import Attempt
from gallery.players.models import Player
from puzzles.catalogue import Shelf
from solver.games import GAMES
from tests.drilling import ask, drill_once, reply, right_move
from tests.playing import HTMX, sign_in, win

COUNTING = "/learn/minesweeper/counting/"
ITS_DRILLS = "?technique=counting"


def links_in(response):
    main = re.search("<main.*</main>", response.text, re.DOTALL)[0]
    return set(re.findall(r'<a [^>]*href="(/[^"#]*)', main))


def main_action(response):
    [(url, words)] = re.findall(
        r'<a class="button primary[^>]*href="(.+?)".*?>([^<]+)', response.text
    )
    return url, words


def win_its_board(client):
    """Gives what the page is told after the win."""
    page = client.get(f"{COUNTING}board/", follow=True)
    win(client, page.context["board"].entry)
    return client.get(page.redirect_chain[-1][0], headers=HTMX).text


def test_every_step_is_listed_and_no_link_is_broken_in_an_empty_catalogue(client, db):
    for game in GAMES.values():
        links = links_in(client.get(f"/learn/{game.slug}/"))
        assert links >= {f"/learn/{game.slug}/{tag.slug}/" for tag in game.techniques}
        for url in links.union(*(links_in(client.get(link)) for link in links)):
            assert client.get(url, follow=True).status_code == 200, url
    assert client.get("/train/").url == "/learn/"
    assert not Session.objects.exists()


@pytest.mark.parametrize(
    "path",
    ["nonogram/chain", "chess", "nonogram/_rules", "nonogram/frontier/board", "nonogram/x/next"],
)
def test_a_lesson_that_a_game_lacks_is_not_found(client, db, path):
    assert client.get(f"/learn/{path}/").status_code == 404


def test_the_one_main_action_leads_through_a_lesson_drills_and_a_board_to_the_next(client, mines):
    assert main_action(client.get("/learn/")) == (COUNTING, "Begin with Counting")
    drills = f"/train/minesweeper/{ITS_DRILLS}"
    assert main_action(client.get(COUNTING)) == (drills, "Try 3 drills")
    drill_once(client, "minesweeper", False, ITS_DRILLS)
    for done in range(DRILLS):
        page = ask(client, "minesweeper", ITS_DRILLS)
        assert page["step"].right == done
        verdict = reply(client, page, right_move(page["drill"]))
        assert (main_action(verdict) == (drills, "Next")) == (done + 1 < DRILLS)
    assert main_action(verdict) == (f"{COUNTING}next/", "Now a real board")
    assert client.get(f"{COUNTING}next/").url == f"{COUNTING}board/"
    assert main_action(client.get("/learn/")) == (f"{COUNTING}board/", "Play its board")
    news = win_its_board(client)
    for words in ("Step done.", "1 of 8 so far", "Next: 1-1", 'aria-label="won"'):
        assert words in news
    assert client.get(f"{COUNTING}next/").url == "/learn/minesweeper/one-one/"
    assert main_action(client.get("/learn/"))[1] == "Continue with 1-1"


def test_three_pure_solves_finish_a_step_without_its_drills(client, mines):
    assert ["Step done." in win_its_board(client) for _ in range(3)] == [False, False, True]


def test_a_win_after_help_is_no_progress_and_the_page_says_why(client, mines):
    for _ in range(DRILLS):
        drill_once(client, "minesweeper", True, ITS_DRILLS)
    page = client.get(f"{COUNTING}board/", follow=True)
    entry = page.context["board"].entry
    client.post(f"{entry.get_absolute_url()}walkthrough/")
    win(client, entry)
    news = client.get(page.redirect_chain[-1][0], headers=HTMX).text
    assert "A board counts when it is won by pure logic" in news
    assert "Another board" in news


def test_only_a_step_s_own_drills_count_and_they_follow_a_guest_into_an_account(client, mines, ada):
    elsewhere = Client()
    elsewhere.force_login(ada)
    drill_once(elsewhere, "minesweeper", True, "?technique=one-one")
    for query in ("", "?pattern=b1", ITS_DRILLS):
        drill_once(client, "minesweeper", True, query)
    sign_in(client, ada)
    assert [step.right for step in Path.of(mines.game, Player.objects.get()).steps[:3]] == [1, 1, 0]


def test_a_step_that_no_puzzle_here_uses_is_passed_over(nonograms):
    path = Path.of(nonograms.game, None)
    place = [step.technique.slug for step in path.steps].index("joining")
    assert path.after(path.steps[place - 1]).number > place + 1


def test_learn_opens_on_the_game_that_was_last_trained(client, mines, nonograms):
    assert client.get("/learn/").context["game"] is mines.game
    drill_once(client, "nonogram", True)
    assert client.get("/learn/").context["game"] is nonograms.game


def test_more_boards_need_nothing_untaught_and_start_with_the_easiest(client, series):
    techniques = series.game.techniques
    for place, tag in enumerate(techniques):
        response = client.get(f"/learn/{series.kind}/{tag.slug}/")
        for wall in response.context["walls"]:
            selection = client.get(wall.url).context["browse"].selection
            assert (wall.puzzles, escape(wall.url) in links_in(response)) == (len(selection), True)
            entries = Shelf(series).entries(selection[:20] + selection[-20:])
            assert {entry.techniques[-1] for entry in entries} == {tag}
            assert all(entry.difficulty >= entries[0].difficulty for entry in entries)
        assert place or response.context["walls"]
    assert not Attempt.objects.exists()


def test_every_pattern_is_the_reference_of_one_step(client, db):
    game = GAMES["minesweeper"]
    lessons = [links_in(client.get(f"/learn/minesweeper/{tag.slug}/")) for tag in game.techniques]
    for pattern in game.patterns:
        assert sum(f"/patterns/{pattern.slug}/" in links for links in lessons) == 1
