import pytest

from gallery.editing.curation.editor_verdict import judge
from puzzles.drawings import Drawing
from puzzles.models import Curation
from solver.core.grid import Size
from solver.games import GAMES
from tests.playing import HTMX, entry_of

MINESWEEPER = GAMES["minesweeper"]


def picture_of(entry):
    return {"canvas": entry.game.editor.canvas_of(entry.puzzle)}


def test_a_picture_leads_to_its_puzzle(client, every_nonogram):
    entry = entry_of(every_nonogram, 123_456)
    assert client.get("/draw/", picture_of(entry)).url == entry.get_absolute_url()
    assert "Go to No. 123,456" in client.get("/draw/", picture_of(entry), headers=HTMX).text
    assert "sessionid" not in client.cookies


def test_a_picture_with_a_twin_is_shown_both(client, every_nonogram):
    response = client.get("/draw/", {"canvas": "#?????#" + "?" * 18})
    pictures = set(response.context["judgement"].certification.solutions)
    assert pictures == {"#xxxxx#" + "x" * 18, "x#xxx#x" + "x" * 18}
    assert response.text.count('class="differs" d="M0 0h20v10h-20zM0 10h20v10h-20z"') == 2


def test_a_hidden_puzzle_is_not_given_away(client, every_nonogram):
    Curation.objects.create(series=every_nonogram, number=123_456, hidden=True)
    page = client.get("/draw/", picture_of(entry_of(every_nonogram, 123_456))).text
    assert "taken off the site" in page
    assert "123456" not in page.replace(",", "")


@pytest.mark.parametrize("canvas", ["#", "#" * 26, "x" * 25, "\0" * 25])
def test_a_bad_canvas_is_refused(client, every_nonogram, canvas):
    assert client.get("/draw/", {"canvas": canvas}).status_code == 400


def test_only_the_wall_that_can_be_drawn_says_so(client, every_nonogram, nonograms):
    assert "Draw a picture" in client.get("/nonogram/5x5/").text
    assert "Draw a picture" not in client.get("/nonogram/4x4/").text


def test_a_board_that_needs_a_guess_shows_where_logic_stops(db):
    judgement = judge(Drawing(MINESWEEPER, Size(4, 2), "S00X" + "0000"))
    assert (judgement.cause, judgement.certification.stuck) == ("it needs a guess", "001H001H")


def test_a_start_is_chosen_when_none_is_drawn_and_refused_on_a_number(mines):
    canvas = picture_of(entry_of(mines))["canvas"].replace("S", "0")
    entry = judge(Drawing(MINESWEEPER, Size(4, 4), canvas)).entry
    assert entry.puzzle.layout == entry_of(mines).puzzle.layout
    assert "is a number" in judge(Drawing(MINESWEEPER, Size(4, 2), "00SX" + "0000")).cause
