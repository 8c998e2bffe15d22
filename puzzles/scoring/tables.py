"""A report of scores as text."""

from collections.abc import Iterator
from textwrap import wrap

from solver.benchmark.tasks import RESULTS, Task
from solver.core.certification import Record

GROUPINGS = ("start", "grade", "difficulty", "technique")
LABEL_WIDTH = 18
FIGURE_WIDTH = 7


def tables(report: Record) -> str:
    parts = ["\n".join(_table(scores)) for scores in report["scores"]]
    if ignored := [f"{count:,} {result}" for result, count in report["ignored"].items()]:
        parts.append(f"Lines that were ignored: {', '.join(ignored)}")
    return "\n\n".join(parts)


def _table(scores: Record) -> Iterator[str]:
    earned = RESULTS[Task(scores["task"])]
    shown = [name for name, count in scores["total"]["results"].items() if count or name in earned]
    headings = ["count", "score", *shown]

    def line(label: str, cells: list[str]) -> str:
        widths = (max(len(heading), FIGURE_WIDTH) + 2 for heading in headings)
        return label.ljust(LABEL_WIDTH) + "".join(map(str.rjust, cells, widths))

    def row(label: str, figures: Record) -> str:
        counts = (f"{figures['results'][name]:,}" for name in shown)
        return line(label, [f"{figures['count']:,}", percent(figures["score"]), *counts])

    yield line(f"{scores['kind']}: {scores['task']}", headings)
    yield row("all" if scores["counts_omitted"] else "submitted only", scores["total"])
    for grouping in GROUPINGS:
        if rows := scores[f"by_{grouping}"]:
            yield f"by {grouping}"
            yield from (row(f"  {name}", each) for name, each in rows.items())
    yield from wrap(scores["note"])
    if not scores["counts_omitted"]:
        yield "This is no score of a set: omitted questions are not counted. Give --puzzles FILE."


def percent(share: float) -> str:
    """To a tenth, but never rounded to none or to all."""
    return f"{min(max(share, 0.001), 0.999) if 0 < share < 1 else share:.1%}"
