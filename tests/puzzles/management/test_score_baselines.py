"""The baselines that docs/researcher/benchmark.md publishes, from the commands that it gives."""

import re

import pytest

from puzzles.scoring.tables import percent
from solver.benchmark.baselines import BASELINES
from solver.core.profile import GRADES
from tests.commands import ROOT, run
from tests.games import WITH_CENSUS

PUBLISHED = (ROOT / "docs/researcher/benchmark.md").read_text().partition("## Baselines")[2]


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("game", list(WITH_CENSUS))
def test_the_published_scores_are_what_the_commands_give(game, request, tmp_path, monkeypatch):
    request.getfixturevalue(f"every_{game}")
    monkeypatch.chdir(tmp_path)
    export, *commands = re.findall(r"^foothold (.*)", PUBLISHED.replace("GAME", game), re.M)
    assert run(export).status == 0
    rows = []
    for command in commands:
        scores = []
        for baseline in BASELINES:
            [report] = run(command.replace("BASELINE", baseline), "--json").records
            [table] = report["scores"]
            figures = [table["total"], *(table["by_grade"][grade] for grade in GRADES)]
            cells = [game, f"`{table['task']}`", f"{table['total']['count']:,}", f"`{baseline}`"]
            rows.append(" | ".join([*cells, *(percent(each["score"]) for each in figures)]))
            scores.append(table["total"]["score"])
        assert scores[0] < scores[1] < scores[2] < scores[3] == 1
    assert rows == re.findall(rf"^\| ({game} \|.*) \|$", PUBLISHED, re.M)
