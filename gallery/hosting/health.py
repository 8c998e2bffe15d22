"""Whether an installation can do its work, and mending what can be mended."""

import logging
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gallery.hosting import first_start
from puzzles.index.files import CensusFiles
from puzzles.models import Series

LEAST_FREE_BYTES = 16 << 20

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    report: dict[str, object] = {"database": "ok", "index": "ok"}
    try:
        if damaged := [slug for slug, files in _censuses().items() if not files.is_sound()]:
            report |= {"index": "damaged", "series": damaged}
    except Error:
        logger.exception("The database does not answer")
        report = {"database": "unreachable", "index": "unknown"}
    if report["index"] == "damaged":
        _ask_for_mending()
    if not first_start.is_done():
        report["catalogue"] = "arriving"
    if fault := next(filter(None, map(_fault_of, _written_folders())), None):
        report["disk"] = fault
    return JsonResponse(report, status=200 if all(v == "ok" for v in report.values()) else 503)


def mend_index() -> None:
    """Rebuild each census whose files are missing or cut short."""
    for files in _censuses().values():
        files.ensure()


def _ask_for_mending() -> None:
    from gallery.hosting import tasks

    tasks.mend_index()


def _censuses() -> dict[str, CensusFiles]:
    every = Series.objects.all()
    return {one.slug: CensusFiles(one.game, one.form.size) for one in every if one.is_census}


def _written_folders() -> set[Path]:
    if connection.vendor == "sqlite":
        return {settings.DATA_DIR, Path(connection.settings_dict["NAME"]).parent}
    return {settings.DATA_DIR}


def _fault_of(folder: Path) -> str | None:
    """A quota or a read-only disk shows only when something is written."""
    try:
        if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
            return "full"
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"?")
    except OSError:
        return "unwritable"
    return None
