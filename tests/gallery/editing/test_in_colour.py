"""The editor, shared links and the curators' pages, in colour."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from gallery.community.daily.models import Daily, today
from gallery.editing.curation.models import Draft
from gallery.editing.making.models import SharedPuzzle
from puzzles.catalogue import entry_at
from puzzles.formats import WRITERS
from puzzles.models import Series
from solver.core.editor import changes
from solver.core.palette import STANDARD
from tests.colour_nonograms import drawn, photo
from tests.curating import DRAFTS, PUZZLES, act, collection_of, make_curator, numbers_in, upload
from tests.playing import HTMX, PASSWORD

pytestmark = pytest.mark.django_db

KIND = "colour-nonogram"
RUST, SEA, MOSS = "#aa5500", "#0055aa", "#44aa00"
ROWS = ["??a???", "??aa??", "??aaa?", "cccccc", "?cccc?"]
BOAT = {"game": KIND, "width": 6, "height": 5, "canvas": "".join(ROWS)}
BOAT["colours"] = f"{RUST},{MOSS},{SEA}"
PUZZLE = drawn(*(row.replace("c", "b") for row in ROWS), colours=[RUST, SEA])


@pytest.fixture
def curator():
    client = Client()
    client.force_login(make_curator())
    return client


def ask(client, tool, data):
    return client.post(f"/editor/{tool}/", data, headers=HTMX)


def drawing_in(response):
    return response.context["canvas"], list(response.context["colours"])


def test_a_new_drawing_has_five_colours_and_can_have_sixteen(client):
    assert drawing_in(client.get(f"/make/?game={KIND}")) == ("?" * 100, list(STANDARD[:5]))
    added = ask(client, "canvas", BOAT | {"add_colour": "true"})
    assert drawing_in(added) == (BOAT["canvas"], [RUST, MOSS, SEA, STANDARD[0]])
    full = ask(client, "canvas", BOAT | {"colours": ",".join(STANDARD), "add_colour": "true"})
    assert (full.status_code, "at most 16 colours" in full.text) == (400, True)


@pytest.mark.parametrize(
    ("new", "marks", "colours", "note"),
    [
        ("#ff00ff", "ac", ["#ff00ff", MOSS, SEA], ""),
        (RUST, "ac", [RUST, MOSS, SEA], ""),
        (SEA, "aa", [SEA, MOSS], "the two are now one"),
        ("", "?b", [MOSS, SEA], "rubbed out 6 cells"),
    ],
)
def test_a_colour_is_changed_merged_or_removed(client, new, marks, colours, note):
    answer = ask(client, "canvas", BOAT | {"old_colour": RUST, "new_colour": new})
    assert drawing_in(answer) == (BOAT["canvas"].translate(str.maketrans("ac", marks)), colours)
    assert note in answer.context["note"] if note else not answer.context["note"]


def test_removing_one_of_the_last_two_colours_brings_a_spare(client):
    two = BOAT | {"canvas": "ab" * 15, "colours": f"{RUST},{SEA}", "old_colour": RUST}
    assert drawing_in(ask(client, "canvas", two)) == ("?a" * 15, [SEA, STANDARD[0]])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"colours": "red,blue"}, "each written like"),
        ({"colours": f"{RUST},{RUST},{SEA}"}, "listed twice"),
        ({"colours": f"{RUST},{SEA}"}, "is not a mark"),
        ({"old_colour": "#123456"}, "does not have the colour #123456"),
        ({"old_colour": RUST, "new_colour": "red; top: 0"}, "new_colour"),
    ],
)
def test_bad_colours_are_refused_by_cause(client, bad, cause):
    answer = ask(client, "canvas", BOAT | bad)
    assert (answer.status_code, cause in answer.text) == (400, True)


def test_a_picture_goes_with_a_change_to_black_and_white_and_back_but_not_to_mines(client):
    plain = ask(client, "canvas", BOAT | {"new_game": "nonogram"}).context["canvas"]
    assert plain == BOAT["canvas"].translate(str.maketrans("ac", "##"))
    back = ask(client, "canvas", BOAT | {"game": "nonogram", "canvas": plain, "new_game": KIND})
    assert drawing_in(back) == (plain.replace("#", "a"), list(STANDARD[:5]))
    assert drawing_in(ask(client, "canvas", BOAT | {"new_game": "minesweeper"})) == ("0" * 30, [])


@pytest.mark.parametrize("canvas", ["c???" + "?c??" + "???b", "c???" + "?c??" + "????"])
def test_mending_changes_one_cell_and_brings_in_no_colour(client, canvas):
    unfair = BOAT | {"width": 4, "height": 3, "canvas": canvas}
    assert "Mend it" in client.post("/make/", unfair, headers=HTMX).text
    answer = ask(client, "mend", unfair)
    fair, colours = drawing_in(answer)
    assert (len(changes(canvas, fair)), colours) == (1, [RUST, MOSS, SEA])
    assert set(fair) <= set(canvas)
    assert "Changed 1 cell so that it needs no guess" in answer.context["note"]
    assert "No guess needed" in client.post("/make/", unfair | {"canvas": fair}, headers=HTMX).text


def test_a_link_has_the_colours_that_are_used_and_its_copy_opens_in_them(client):
    client.post("/make/share/", BOAT)
    shared = SharedPuzzle.objects.get()
    assert (shared.kind, shared.puzzle) == (KIND, PUZZLE)
    copy = client.get(f"/make/?from={shared.key}")
    assert drawing_in(copy) == (BOAT["canvas"].replace("c", "b"), [RUST, SEA])


def test_a_drawing_in_one_colour_is_shared_in_black_and_white_and_says_so(client):
    plain = BOAT | {"canvas": BOAT["canvas"].replace("a", "c")}
    assert "played in black and white" in client.post("/make/", plain, headers=HTMX).text
    client.post("/make/share/", plain)
    shared = SharedPuzzle.objects.get()
    assert (shared.kind, shared.record["row_clues"]) == ("nonogram", [[1], [2], [3], [6], [4]])


@pytest.mark.parametrize("writer", WRITERS[KIND], ids=lambda writer: writer.slug)
def test_every_format_is_downloaded_and_opens_again_as_the_same_drawing(client, writer):
    assert f'value="{writer.slug}"' in client.post("/make/", BOAT, headers=HTMX).text
    file = ask(client, "download", BOAT | {"format": writer.slug})
    assert f'filename="{KIND}-6x5.{writer.extension}"' in file["Content-Disposition"]
    answer = ask(
        client, "open", {"file": SimpleUploadedFile("f", file.content), "game": "nonogram"}
    )
    assert drawing_in(answer) == (BOAT["canvas"].replace("c", "b"), [RUST, SEA])


def test_a_download_needs_a_fair_drawing_and_one_of_its_formats(client):
    unfair = BOAT | {"width": 2, "height": 2, "canvas": "a??a", "format": "non"}
    assert "cannot be downloaded yet" in ask(client, "download", unfair).text
    assert "json, non, xml, g, png" in ask(client, "download", BOAT | {"format": "mbf"}).text


@pytest.mark.parametrize(
    ("asked", "kind", "most"),
    [
        ({"game": KIND}, KIND, 6),
        ({"game": "nonogram"}, "nonogram", 1),
        ({"game": "nonogram", "most_colours": 3}, KIND, 3),
        ({"game": KIND, "most_colours": 1}, "nonogram", 1),
    ],
)
def test_a_photo_goes_by_the_game_until_its_colours_are_chosen(client, asked, kind, most):
    answer = ask(client, "open", {"file": SimpleUploadedFile("f", photo()), **asked}).context
    assert (answer["game"].slug, answer["most_colours"]) == (kind, most)


def test_a_submitted_link_is_published_as_a_picture_in_a_collection(
    client, curator, django_user_model
):
    pictures = Series.objects.create(kind=KIND, shape="pictures")
    picks = collection_of(pictures, [])
    client.force_login(django_user_model.objects.create_user("ada", password=PASSWORD))
    link = client.post("/make/share/", BOAT | {"title": "Boat", "author": "Ada"}).url
    client.post(f"{link}submit/")
    draft = Draft.objects.get()
    shared = f"/admin/making/sharedpuzzle/{SharedPuzzle.objects.get().pk}/change/"
    for url in (DRAFTS, f"{DRAFTS}{draft.pk}/change/", shared):
        assert f'fill="{SEA}"' in curator.get(url).text
    act(curator, DRAFTS, "publish", [draft.pk], collection=picks.pk)
    entry = entry_at(f"{KIND}/pictures/1")
    assert (entry.puzzle, entry.revealed_title, entry.curation.author) == (PUZZLE, "Boat", "Ada")
    assert numbers_in(picks) == [1]
    assert "published it" in client.get(link).text
    for url in (
        f"{PUZZLES}browse/{pictures.slug}/",
        f"{PUZZLES}{entry.address}/change/",
        f"/admin/curation/collection/{picks.pk}/change/",
    ):
        assert f'fill="{SEA}"' in curator.get(url).text
    variation = curator.get(f"{DRAFTS}draw/?puzzle={entry.address}")
    assert drawing_in(variation) == (BOAT["canvas"].replace("c", "b"), [RUST, SEA])


def test_a_curator_draws_a_draft_and_schedules_it(curator):
    curator.post(f"{DRAFTS}draw/", BOAT | {"title": "Boat"})
    draft = Draft.objects.get()
    assert (draft.puzzle, draft.curation.title) == (PUZZLE, "Boat")
    curator.post("/admin/daily/daily/add/", {"draft": draft.pk, "day": today()})
    daily = Daily.objects.get(kind=KIND)
    assert daily.puzzle == PUZZLE
    assert Client().get(daily.get_absolute_url()).status_code == 200
    assert f'fill="{SEA}"' in curator.get("/admin/daily/daily/").text


def test_one_puzzle_uploaded_in_every_format_is_one_draft(client, curator):
    files = {
        writer.slug: ask(client, "download", BOAT | {"format": writer.slug}).content
        for writer in WRITERS[KIND]
    }
    assert "1 new draft, 4 known already, 0 refused" in upload(curator, **files).text
    assert Draft.objects.get().puzzle == PUZZLE


def test_generated_drafts_begin_a_series_of_their_size(curator):
    asked = {"game": KIND, "width": 8, "height": 8, "count": 2, "seed": 1, "technique": "touching"}
    assert "2 new drafts" in curator.post(f"{DRAFTS}generate/", asked).text
    published = act(curator, DRAFTS, "publish", [draft.pk for draft in Draft.objects.all()])
    assert f"{KIND}/8x8/2" in published
    assert Client().get(f"/{KIND}/8x8/2/").status_code == 200


def test_a_bare_grid_cannot_be_read_as_colour(curator):
    page = curator.post(f"{DRAFTS}upload/", {"text": "#.\n.#", "game": KIND})
    assert "game" in page.context["form"].errors
