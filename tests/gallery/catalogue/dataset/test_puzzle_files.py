import io
import re

import pytest

from gallery.play.models import Attempt
from gallery.players.models import Player
from puzzles.formats import WRITERS, read_puzzles
from puzzles.models import Curation
from tests.pictures import picture_series
from tests.playing import attempt_in, entry_of, onto_a_mine, send, win


def file_of(client, series, style, query=""):
    return client.get(f"/{series.slug}/1/download/{style}/{query}")


def test_each_file_on_a_puzzles_page_reads_back_as_that_puzzle(client, series):
    entry = entry_of(series)
    links = re.findall(r'href="([^"]*/download/[^"]*)"', client.get(entry.get_absolute_url()).text)
    assert len(links) == len(WRITERS[series.kind])
    for link in links:
        response = client.get(link)
        assert f'attachment; filename="{series.kind}-4x4-1.' in response["Content-Disposition"]
        [found] = read_puzzles(io.BytesIO(response.content), link)
        assert found.record.items() <= entry.puzzle.record().items()


def test_a_file_carries_its_puzzles_credit(client, nonograms):
    Curation.objects.create(series=nonograms, number=1, author='Zoë "Z"', licence="CC-BY-4.0")
    [found] = read_puzzles(io.BytesIO(file_of(client, nonograms, "non").content), "file")
    assert found.credit.fields() == {"author": 'Zoë "Z"', "licence": "CC-BY-4.0"}


def test_a_pictures_title_is_not_in_its_file_before_a_win(client, db):
    series = picture_series()
    assert "Aardvark" not in file_of(client, series, "non").text
    assert "Aardvark" not in file_of(client, series, "json", "?spoilers=1").text
    win(client, entry_of(series))
    assert "Aardvark" in file_of(client, series, "non").text


def test_only_a_format_that_spoils_nothing_is_given_unasked(client, series):
    for writer in WRITERS[series.kind]:
        assert file_of(client, series, writer.slug).status_code == (403 if writer.spoils else 200)
    assert not Player.objects.exists()


def test_a_harmless_format_is_never_help(client, nonograms, ada):
    client.force_login(ada)
    assert file_of(client, nonograms, "non", "?spoilers=1").status_code == 200
    assert not Attempt.objects.exists()


def test_a_winner_need_not_ask_but_a_loser_must(client, mines):
    entry = entry_of(mines)
    lost = attempt_in(send(client, entry, [onto_a_mine(entry.puzzle)]))
    assert "counts as help" in file_of(client, mines, "mbf").text
    client.post(f"/attempts/{lost.pk}/restart/")
    assert not attempt_in(win(client, entry)).helped
    assert file_of(client, mines, "mbf").status_code == 200


@pytest.mark.parametrize("tail", ["download/grid/", "print/"])
def test_asking_for_the_answer_counts_as_help(client, series, tail):
    entry = entry_of(series)
    client.get(entry.get_absolute_url())
    assert client.get(f"/{entry.address}/{tail}?spoilers=1").status_code == 200
    assert attempt_in(win(client, entry)).helped


def test_a_sheet_has_the_credit_and_an_answer_only_on_request(client, series):
    Curation.objects.create(series=series, number=1, title="<b>", author="Zoë")
    sheet = client.get(f"/{series.slug}/1/print/").text
    assert "Zoë" in sheet
    assert "&lt;b&gt;" in sheet
    assert sheet.count('<svg class="thumbnail') == 1
    assert client.get(f"/{series.slug}/1/print/?spoilers=1").text.count('class="thumbnail') == 2


@pytest.mark.parametrize("tail", ["1/download/json/", "1/print/", "2/download/non/", "0/print/"])
def test_a_hidden_puzzle_or_an_unknown_format_is_not_found(client, mines, tail):
    Curation.objects.create(series=mines, number=1, hidden=True)
    assert client.get(f"/{mines.slug}/{tail}?spoilers=1").status_code == 404
