"""Every page of the admin that runs the solver, even to draw a solution, does so on the meter."""

from gallery.community.daily.models import Daily, DailyReport, today
from gallery.editing.curation.models import Draft, Report
from gallery.editing.making.models import SharedPuzzle
from gallery.site import solver_pool
from gallery.site.errors import Problem
from tests.community import guest
from tests.curating import DRAFTS, PUZZLES, act, collection_of, json_lines, upload
from tests.playing import generated
from tests.routes.world import puzzle_fields


def test_a_curator_past_the_limit_is_refused_every_page_that_solves(curator, mines, monkeypatch):
    fields = puzzle_fields(generated("nonogram/6x6", 1)[0])
    draft = Draft.objects.create(shape="6x6", **fields)
    daily = Daily.objects.create(day=today(), **fields)
    link = SharedPuzzle.objects.create(maker=guest(), difficulty=1, **fields)
    DailyReport.objects.create(daily=daily, reason="other")
    Report.objects.create(series=mines, number=1, reason="other")
    pages = [
        *(f"{DRAFTS}{end}" for end in ("", f"{draft.pk}/change/", "upload/", "generate/", "draw/")),
        *(f"{PUZZLES}{end}" for end in ("", f"{mines.slug}/1/change/", f"browse/{mines.slug}/")),
        *(f"/admin/daily/daily/{end}" for end in ("", "add/", f"{daily.pk}/change/")),
        "/admin/daily/dailyreport/",
        "/admin/curation/report/",
        f"/admin/curation/collection/{collection_of(mines, [1]).pk}/change/",
        f"/admin/making/sharedpuzzle/{link.pk}/change/",
    ]
    assert [page for page in pages if curator.get(page).status_code != 200] == []

    def refuse(*arguments):
        raise Problem("That is over the limit.", 429)

    monkeypatch.setattr("gallery.site.metering.Meter.check", refuse)
    assert [page for page in pages if curator.get(page).status_code != 429] == []
    publishing = {"action": "publish", "_selected_action": draft.pk}
    assert curator.post(DRAFTS, publishing).status_code == 429
    assert Draft.objects.exists()


def test_the_heaviest_calls_go_to_the_pool(curator, monkeypatch):
    called, pool = [], solver_pool.pool()
    submit = pool.submit

    def note(function, call, may_compile):
        called.append(call.func.__name__)
        return submit(function, call, may_compile)

    pool.submit = note
    monkeypatch.setattr(solver_pool, "pool", lambda: pool)
    upload(curator, one=json_lines(generated("nonogram/6x6", 1)[0].record))
    draft = Draft.objects.get()
    curator.get(f"{DRAFTS}{draft.pk}/change/")
    assert "Published 1 draft" in act(curator, DRAFTS, "publish", [draft.pk])
    assert called == ["vet", "dossier", "vet"]
    curator.post(f"{DRAFTS}generate/", {"game": "nonogram", "width": 7, "height": 6, "count": 1})
    assert (called[3], called[-1], Draft.objects.count()) == ("_drawn_shard", "vet", 1)


def test_a_busy_pool_refuses_each_puzzle_of_a_batch_in_its_place(curator, monkeypatch):
    monkeypatch.setattr(solver_pool, "MOST_CALLS", 0)
    page = upload(curator, one=json_lines(generated("nonogram/6x6", 1)[0].record))
    assert "The solver is busy" in page.text
