import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from puzzles.formats import MAX_FILE_BYTES
from solver.core.editor import changes
from tests.images import BOOT, SWITCH, canvas_of, phone_photo, saved, shades_of
from tests.playing import HTMX

pytestmark = pytest.mark.django_db

AMBIGUOUS = {"game": "nonogram", "width": 4, "height": 5, "canvas": canvas_of(SWITCH)}
STUCK = {"game": "minesweeper", "width": 7, "height": 2, "canvas": "S000X00" + "0" * 7}


def ask(client, tool, data):
    return client.post(f"/editor/{tool}/", data, headers=HTMX)


def opened(client, content, name="mine.txt", **options):
    return ask(client, "open", {"file": SimpleUploadedFile(name, content), **options})


def test_a_resize_keeps_what_fits_and_says_what_it_cut_off(client):
    larger = ask(client, "canvas", AMBIGUOUS | {"new_height": 6}).context
    assert (larger["canvas"], larger["note"]) == (canvas_of(SWITCH) + "????", "")
    smaller = ask(client, "canvas", AMBIGUOUS | {"new_width": 3}).context
    assert smaller["canvas"] == canvas_of(row[:3] for row in SWITCH)
    assert "cut off 2 cells" in smaller["note"]


@pytest.mark.parametrize("drawing", [AMBIGUOUS, STUCK], ids=lambda drawing: drawing["game"])
def test_mending_names_the_cell_that_it_changed(client, drawing):
    answer = ask(client, "mend", drawing).context
    assert answer["changed"] == changes(drawing["canvas"], answer["canvas"])
    [(row, column)] = [divmod(index, drawing["width"]) for index in answer["changed"]]
    assert f"1 cell so that it needs no guess: {'ABCDEFG'[column]}{row + 1}." in answer["note"]
    again = ask(client, "mend", drawing | {"canvas": answer["canvas"]}).context
    assert again["note"] == "It needs no guess as it is, so no cell was changed."


def test_a_drawing_that_cannot_be_mended_is_kept(client):
    answer = ask(client, "mend", STUCK | {"width": 2, "height": 1, "canvas": "SX"}).context
    assert answer["canvas"] == "SX"
    assert "No way to mend it" in answer["note"]


def test_a_photo_opens_as_a_nonogram_and_nothing_is_stored(client):
    answer = opened(client, phone_photo(BOOT, scale=100), "IMG_1.JPG", side=6).context
    assert (answer["game"].slug, answer["canvas"]) == ("nonogram", canvas_of(BOOT))
    assert "sessionid" not in client.cookies


def test_an_image_opens_mended_with_its_changes_marked(client):
    answer = opened(client, saved(shades_of(SWITCH, scale=1, margin=0)), "switch.png")
    [index] = changes(canvas_of(SWITCH), answer.context["canvas"])
    assert f'data-changed="[{index}]"' in answer.text


def test_a_grid_of_either_game_says_which_was_assumed_and_can_be_the_other(client):
    assumed = opened(client, b"X..\n...\n..X\n").context
    assert assumed["canvas"] == "X0000000X"
    assert "3×3 Minesweeper. That was assumed" in assumed["note"]
    chosen = opened(client, b"X..\n...\n..X\n", read_as="nonogram").context
    assert (chosen["canvas"], chosen["note"]) == ("#???????#", "Opened as a 3×3 Nonogram.")


@pytest.mark.parametrize("picture", ["1001", "0110"])
def test_a_file_opens_with_its_own_picture_though_its_clues_have_two(client, picture):
    marks = picture.translate(str.maketrans("01", ".X"))
    image = f"<image>|{marks[:2]}||{marks[2:]}|</image>"
    for text in (
        f"{marks[:2]}\n{marks[2:]}\n".replace("X", "#"),
        f'width 2\nheight 2\nrows\n1\n1\ncolumns\n1\n1\ngoal "{picture}"\n',
        f"<puzzleset><puzzle><solution>{image}</solution></puzzle></puzzleset>",
    ):
        canvas = opened(client, text.encode()).context["canvas"]
        assert canvas == picture.translate(str.maketrans("01", "?#"))


def test_clues_open_as_their_picture_with_their_credit(client):
    record = b'{"rows": [[2], [1]], "columns": [[2], [1]], "author": "<Ada>"}\n'
    answer = opened(client, gzip.compress(record * 2))
    assert (answer.context["canvas"], answer.context["credit"].author) == ("###?", "<Ada>")
    assert "this is its first" in answer.context["note"]
    assert "<Ada>" not in answer.text


BAD_FILES = {
    "the file is empty": lambda: b"",
    "no picture has these clues": lambda: b"2x2:1/1/2/2",
    "line 2: B2 is 'q'": lambda: b"#.#\n.q.\n#.#\n",
    "the file is over": lambda: b" " * (MAX_FILE_BYTES + 1),
    "unpacks to over": lambda: gzip.compress(b" " * (MAX_FILE_BYTES + 1), 1),
    "damaged or cut short": lambda: saved(shades_of(BOOT))[:100],
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_by_name_and_cause(client, cause):
    response = opened(client, BAD_FILES[cause]())
    assert response.status_code == 400
    assert response.text.startswith("mine.txt")
    assert cause in response.text
