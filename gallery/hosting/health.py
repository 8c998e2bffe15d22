import logging

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles.index.files import CensusFiles
from puzzles.models import Series

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        censuses = [series for series in Series.objects.all() if series.is_census]
    except Error:
        logger.exception("The database does not answer")
        return JsonResponse({"database": "unreachable", "index": "unknown"}, status=503)
    damaged = [one.slug for one in censuses if not CensusFiles(one.game, one.form.size).is_sound()]
    if damaged:
        return JsonResponse({"database": "ok", "index": "damaged", "series": damaged}, status=503)
    return JsonResponse({"database": "ok", "index": "ok"})
