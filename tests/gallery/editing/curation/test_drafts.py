import gzip

import pytest

from gallery.community.daily.models import Daily
from gallery.editing.curation import drafting
from gallery.editing.curation.models import Draft
from puzzles.catalogue import entry_at
from puzzles.export.fields import credit_of
from puzzles.formats import MAX_FILE_BYTES
from puzzles.models import Puzzle, Series
from tests.curating import DRAFTS, act, collection_of, history, json_lines, numbers_in, upload
from tests.playing import HTMX, entry_of, generated

TWO_DOTS = [[1], [1], [], [], [], []]
AMBIGUOUS = {"kind": "nonogram", "width": 6, "height": 6}
AMBIGUOUS |= {"row_clues": TWO_DOTS, "column_clues": TWO_DOTS}
DRAW = f"{DRAFTS}draw/?game=nonogram&width=6&height=6"


@pytest.fixture(scope="module")
def records():
    return [vetted.record for vetted in generated("nonogram/6x6", 3)]


def refusals(response):
    return [(one.place, one.remark) for one in response.context["receipts"] if one.is_refusal]


def all_drafts():
    return list(Draft.objects.order_by("pk").values_list("pk", flat=True))


def test_an_upload_makes_drafts_and_tells_each_refusal_with_its_place(curator, records):
    good = json_lines(records[0] | {"title": "Kite"}, AMBIGUOUS, records[1])
    response = upload(curator, good=good, empty=b"")
    assert refusals(response) == [
        ("good, line 2", "it is ambiguous: it has more than one solution"),
        ("empty", "the file is empty"),
    ]
    assert "These two pictures have the same clues" in response.text
    assert history()[0] == ("Kite", "Made from good, line 1.")
    assert Draft.objects.count() == 2
    assert not Puzzle.objects.exists()


def test_an_upload_can_be_repeated(curator, records):
    for _ in range(2):
        response = upload(curator, twice=json_lines(records[0], records[0]))
    assert "0 new drafts, 2 known already, 0 refused" in response.text
    assert Draft.objects.count() == 1


def test_pasted_text_is_read_like_a_file(curator, records):
    curator.post(f"{DRAFTS}upload/", {"text": json_lines(records[0]).decode()})
    assert Draft.objects.get().record == records[0]
    assert "Choose a file" in curator.post(f"{DRAFTS}upload/").text


def test_a_census_puzzle_resolves_to_its_address(curator, series):
    response = upload(curator, old=json_lines(entry_of(series, 77).puzzle.record()))
    assert [one.address for one in response.context["receipts"]] == [f"{series.slug}/77"]
    assert not Draft.objects.exists()


def test_an_upload_never_builds_a_census(curator):
    small = {"kind": "nonogram", "width": 2, "height": 2}
    small |= {"row_clues": [[2], [2]], "column_clues": [[2], [2]]}
    [(_, cause)] = refusals(upload(curator, small=json_lines(small)))
    assert cause == "only a census may hold 2x2 puzzles, and this site has none"
    assert not Series.objects.exists()


def test_files_over_the_limit_are_refused_packed_or_not(curator):
    half = b"\n" * (MAX_FILE_BYTES // 2 + 1)
    assert "over the limit of 10 MB" in upload(curator, one=half, two=half).text
    [(_, cause)] = refusals(upload(curator, packed=gzip.compress(half * 2)))
    assert cause == "the file unpacks to over the limit of 10 MB"


@pytest.mark.parametrize(
    ("limit", "value", "made", "cause"),
    [("MOST_PUZZLES", 2, 2, "limit of 2 puzzles"), ("MOST_SECONDS", 0, 0, "0 seconds of work")],
)
def test_a_request_stops_at_its_limits_and_says_where(
    curator, records, monkeypatch, limit, value, made, cause
):
    monkeypatch.setattr(drafting, limit, value)
    [(place, remark)] = refusals(upload(curator, many=json_lines(*records)))
    assert place == f"many, line {made + 1}"
    assert cause in remark
    assert Draft.objects.count() == made


def test_a_batch_is_generated_to_a_recipe(curator):
    recipe = {"game": "minesweeper", "width": 9, "height": 9, "mines": 10, "grade": "medium"}
    curator.post(f"{DRAFTS}generate/", recipe | {"count": 3, "seed": 1})
    made = [(draft.shape, draft.profile.grade.slug) for draft in Draft.objects.all()]
    assert made == [("9x9-10", "medium")] * 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"mines": 3}, "a nonogram has no mines"),
        ({"technique": "chain"}, "not a nonogram technique"),
        ({"width": 4}, "Only a census"),
        ({"count": 51}, "less than or equal to 50"),
        ({"game": "chess"}, "valid choice"),
    ],
)
def test_a_bad_recipe_is_explained(curator, change, cause):
    recipe = {"game": "nonogram", "width": 6, "height": 6, "count": 1}
    assert cause in curator.post(f"{DRAFTS}generate/", recipe | change).text
    assert not Draft.objects.exists()


def test_drafts_are_published_in_order_into_a_collection(curator, records, mines):
    picks = collection_of(mines, [9])
    upload(curator, new=json_lines(records[0] | {"author": "Anon"}, records[1]))
    assert "Published 2 drafts" in act(
        curator, DRAFTS, "publish", all_drafts(), collection=picks.pk
    )
    first = entry_at("nonogram/6x6/1")
    assert (first.puzzle.row_clues, first.curation.author) == (
        tuple(map(tuple, records[0]["row_clues"])),
        "Anon",
    )
    assert numbers_in(picks) == [9, 1, 2]
    assert ("nonogram/6x6/2", "Published from new, line 2.") in history()
    assert not Draft.objects.exists()


def test_a_draft_is_published_from_its_own_page_with_its_words(curator, records):
    upload(curator, new=json_lines(records[0]))
    words = {"title": "Kite", "note": "Start at the tail.", "_publish": "1"}
    curator.post(f"{DRAFTS}{Draft.objects.get().pk}/change/", words)
    curation = entry_at("nonogram/6x6/1").curation
    assert (curation.title, curation.note) == ("Kite", "Start at the tail.")


def test_a_draft_that_would_not_pass_vetting_is_not_published(curator, records):
    upload(curator, new=json_lines(records[0] | {"title": "Spoilt"}, records[1]))
    spoilt = all_drafts()[0]
    Draft.objects.filter(pk=spoilt).update(record=AMBIGUOUS)
    words = act(curator, DRAFTS, "publish", all_drafts())
    assert "“Spoilt” was not published: it is ambiguous" in words
    assert all_drafts() == [spoilt]
    assert Puzzle.objects.count() == 1


def test_a_draft_that_is_a_coming_daily_puzzle_keeps_its_day_when_it_is_published(curator, records):
    upload(curator, new=json_lines(records[0]))
    [draft] = all_drafts()
    curator.post("/admin/daily/daily/add/", {"day": "2999-01-01", "draft": draft})
    act(curator, DRAFTS, "publish", [draft])
    assert (all_drafts(), Daily.objects.get().curation.address) == (
        [],
        Puzzle.objects.get().address,
    )


def test_a_drawing_is_judged_as_it_goes_and_saved_on_request(curator):
    drawing = {"canvas": "######" + "?" * 30, "title": "Lintel"}
    assert "No guess needed" in curator.post(DRAW, drawing, headers=HTMX).text
    assert not Draft.objects.exists()
    assert curator.post(DRAW, drawing).url == f"{DRAFTS}{Draft.objects.get().pk}/change/"
    assert history() == [("Lintel", "Made from the editor.")]


def test_a_drawing_that_fails_is_kept_on_the_page_and_not_saved(curator):
    canvas = "#??????#" + "?" * 28
    page = curator.post(DRAW, {"canvas": canvas}).text
    assert f'value="{canvas}"' in page
    assert "It was not saved" in page
    assert not Draft.objects.exists()


def test_the_editor_opens_on_any_puzzle(curator, series):
    response = curator.get(f"{DRAFTS}draw/", {"puzzle": f"{series.slug}/5"})
    assert response.context["judgement"].entry.number == 5


@pytest.mark.parametrize("query", ["width=101", "game=chess", "draft=0", "draft=%00", "puzzle=x"])
def test_the_editor_refuses_a_bad_url(curator, query):
    assert curator.get(f"{DRAFTS}draw/?{query}").status_code in (400, 404)


@pytest.mark.parametrize("published", [False, True])
def test_a_variation_keeps_its_originals_credit(curator, records, published):
    credit = {"title": "Kite", "author": "Ada", "copyright": "© Ada", "licence": "CC BY 4.0"}
    upload(curator, new=json_lines(records[0] | credit))
    [draft] = all_drafts()
    if published:
        act(curator, DRAFTS, "publish", [draft])
    url = f"{DRAFTS}draw/?" + ("puzzle=nonogram/6x6/1" if published else f"draft={draft}")
    assert 'value="CC BY 4.0"' in curator.get(url).text
    curator.post(url, {"canvas": "######" + "?" * 30, "title": "Lintel"})
    variation = Draft.objects.get(curation__title="Lintel")
    assert credit_of(variation.curation)._asdict() == credit | {"title": "Lintel"}
    assert "a variation of" in variation.source


def test_a_bare_grid_is_read_as_the_game_that_the_curator_chose(curator):
    curator.post(f"{DRAFTS}upload/", {"text": "XXXXXX\n" + "X.....\n" * 5, "game": "nonogram"})
    assert Draft.objects.get().puzzle.row_clues[:2] == ((6,), (1,))
