"""The card of an exported folder: a README that people and Hugging Face's `datasets` both read."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string

from puzzles.models import Curation, Series
from solver.benchmark.overlap import NOTE

NAME = "README.md"


class Part(NamedTuple):
    """The file of one split."""

    split: str
    path: str
    puzzles: int


def card(series: Series, parts: Sequence[Part], columns: Sequence[str], command: str) -> str:
    credited = Curation.objects.filter(series=series, hidden=False).exclude(licence="")
    own = sorted(credited.values_list("licence", flat=True).distinct())
    licences = {*own} if series.is_pictures else {settings.DATA_LICENCE, *own}
    name = f"{settings.SITE_NAME}: {series}"
    metadata = {
        "pretty_name": name,
        "license": sorted({_licence_id(licence) for licence in licences}) or ["unknown"],
        "tags": ["logic", "puzzles", "reasoning", series.kind],
        "configs": [
            {
                "config_name": "default",
                "data_files": [{"split": part.split, "path": part.path} for part in parts],
            }
        ],
    }
    context = {
        # JSON is YAML too.
        "metadata": {key: json.dumps(value, ensure_ascii=False) for key, value in metadata.items()},
        "name": name,
        "series": series,
        "parts": parts,
        "columns": columns,
        "effort": series.effort_name,
        "command": command,
        "overlap": NOTE if series.kind == "minesweeper" and series.is_census else "",
        "licence": settings.DATA_LICENCE,
        "own_licences": [" ".join(licence.replace("`", "'").split()) for licence in own],
    }
    return render_to_string("catalogue/dataset/card.md", context).lstrip()


def _licence_id(licence: str) -> str:
    """Hugging Face names a licence by its SPDX identifier, in lower case."""
    return licence.lower() if re.fullmatch(r"[A-Za-z0-9.-]+", licence) else "other"
