"""Colour nonograms on the site's pages, in its files and in its catalogue."""

import io

import pytest
from PIL import Image

from gallery.catalogue.walkthroughs.frames import walkthrough_of
from gallery.play.templatetags.boards import board, in_words
from puzzles.catalogue import find_series
from puzzles.formats import read_puzzles, writers_of
from solver.colour_nonogram.game import COLOUR_NONOGRAM as GAME
from solver.core.palette import STANDARD, channels
from solver.core.play import Move
from tests.colour_nonograms import drawn
from tests.commands import run
from tests.pictures import colour_pictures, picture_series
from tests.playing import attempt_in, entry_of, send, views_of, win

FLAG = drawn("aab", "xxb")
PAGE = "/colour-nonogram/pictures/1/"


@pytest.fixture
def axe(db):
    """An evil one, whose proof has notes."""
    return entry_of(colour_pictures("Axe"))


def test_a_board_names_its_colours_and_draws_its_notes():
    view = GAME.rules.apply(FLAG, "a?????", Move("not-2", 0, 1))
    html = board(GAME, FLAG, view, playable=True)
    assert 'aria-label="Row 1, clue 2 red, 1 blue"' in html
    assert 'aria-label="A1, red"' in html
    assert 'aria-label="B1, not blue"><span class="note-pips"><s data-colour="2">' in html
    assert html.count("swatch") == 2


def test_only_a_colour_like_the_paper_or_like_another_always_has_its_symbol():
    puzzle = drawn("abcd", colours=("#cc0000", "#ffffff", "#0000cc", "#d00810"))
    assert [paint.is_faint for paint in GAME.looks.paints(puzzle)] == [False, True, False, True]
    assert not any(each.is_faint for each in GAME.looks.paints(drawn("ap", colours=STANDARD)))


def test_moves_are_told_by_the_names_of_their_colours():
    moves = [("paint-2", 0, 2), ("paint-2", 1, 2), ("cross", 1, 0), ("not-0", 0, 0)]
    assert in_words(GAME, FLAG, moves) == "Paint C1 and C2 blue. Cross A2. Note A1 as not empty."
    many = [("paint-1", 0, 0), ("not-0", 0, 1), ("not-2", 0, 1), ("paint-2", 0, 2)]
    assert in_words(GAME, FLAG, many) == "Mark A1–C1 as the reason says."


def test_a_walkthrough_shows_every_note_that_its_steps_make(axe):
    playback = walkthrough_of(GAME, axe.puzzle)
    view = playback.first_view
    for frame, shown in zip(playback.frames[:-1], views_of(playback), strict=False):
        assert shown == view
        for move in frame.get("moves", ()):
            view = GAME.rules.apply(axe.puzzle, view, move)
    assert any(map(GAME.looks.ruled_out, "".join(views_of(playback))))


def test_a_note_is_kept_and_a_colour_that_the_puzzle_lacks_is_refused(client, axe):
    attempt = attempt_in(send(client, axe, [Move("not-1", 0, 0)]))
    assert f'data-view="{attempt.view}"' in client.get(PAGE).text
    assert GAME.looks.ruled_out(attempt.view[0]) == [1]
    refused = send(client, axe, [Move("paint-4", 0, 0)], 1)
    assert refused.status_code == 400
    assert "3 colours" in refused.text


def test_a_title_is_secret_until_it_is_solved_and_then_joins_the_album(client, axe):
    pages = [PAGE, "/colour-nonogram/pictures/", f"/colour-nonogram/packs/{axe.theme.value}/"]
    pages += [f"/api{PAGE}", "/me/album/"]
    assert not any("Axe" in client.get(page).text for page in [*pages, f"{PAGE}print/"])
    assert "Twitter, Inc. and other contributors" in client.get(PAGE).text
    win(client, axe)
    assert all("Axe" in client.get(page).text for page in pages)
    album = client.get("/me/album/").text
    assert "Tools and machines in colour" in album
    assert "Twitter, Inc. and other contributors" in album


def test_the_home_page_and_the_nonograms_lead_to_it_and_it_takes_no_place_in_the_bar(client, axe):
    picture_series()
    assert all('href="/colour-nonogram/"' in client.get(page).text for page in ("/", "/nonogram/"))
    assert 'href="/colour-nonogram/"' not in client.get("/about/").text
    assert "thumbnail painted" in client.get("/colour-nonogram/").text
    assert "thumbnail painted" not in client.get("/nonogram/").text


def test_its_files_its_preview_and_its_printout_are_in_its_colours(client, axe):
    for writer in writers_of(GAME.slug):
        file = client.get(f"{PAGE}download/{writer.slug}/?spoilers=1").content
        [found] = read_puzzles(io.BytesIO(file), f"axe.{writer.extension}")
        assert set(found.record["colours"]) == set(axe.puzzle.colours), writer.slug
        assert b"Twitter" in file, writer.slug
    preview = Image.open(io.BytesIO(client.get(f"{PAGE}preview.png").content))
    assert {*map(channels, axe.puzzle.colours)} <= {colour for _, colour in preview.getcolors(9999)}
    printout = client.get(f"{PAGE}print/").text
    assert "different colours may touch" in printout
    assert all(paint.symbol in printout for paint in GAME.looks.paints(axe.puzzle))


def test_generated_ones_join_the_catalogue_and_are_verified_and_exported(client, db):
    assert run("generate colour-nonogram 8x8 --count 3 --seed 1 --jobs 1").status == 0
    assert find_series("colour-nonogram/8x8").count == 3
    assert run("verify colour-nonogram/8x8").status == 0
    exported = run("export_puzzles colour-nonogram/8x8").records
    listed = client.get("/api/colour-nonogram/8x8/").json()["results"]
    assert [(one["family"], one["split"]) for one in exported] == [
        (one["family"], one["split"]) for one in listed
    ]
    assert 'href="/colour-nonogram/8x8/"' in client.get("/colour-nonogram/").text
    assert "8×8 Colour nonogram" in client.get("/dataset/").text
