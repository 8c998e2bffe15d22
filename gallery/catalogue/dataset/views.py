from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from gallery.catalogue.dataset.charts import Charts
from gallery.catalogue.dataset.downloads import SPREADSHEET_ROWS, Download, Made, downloads_of
from gallery.catalogue.walls.browse import shelf_or_404
from gallery.site.errors import Problem
from gallery.site.request import Request
from puzzles.catalogue import Shelf
from puzzles.models import Series

RETRY_SECONDS = 60


@require_safe
def dataset(request: Request) -> HttpResponse:
    shelves = [Shelf(series) for series in Series.objects.in_order()]
    offers = [(shelf.series, len(shelf.select()), downloads_of(shelf.series)) for shelf in shelves]
    charts = [Charts(shelf) for shelf in shelves]
    handy = [files[0] for series, _, files in offers if files and _suits_a_first_try(series)]
    example = max(handy, key=lambda download: download.series.count, default=None)
    context = {
        "example": example,
        "example_url": example and request.build_absolute_uri(example.get_absolute_url()),
        "offers": offers,
        "total": sum(count for _, count, _ in offers),
        "preparing": any(one.is_wanted and not one.made for *_, files in offers for one in files),
        "every_series": charts,
        "censuses": [each for each in charts if each.series.is_census],
        "licence": settings.DATA_LICENCE,
    }
    return render(request, "catalogue/dataset/dataset.html", context)


def _suits_a_first_try(series: Series) -> bool:
    """Every copy of Foothold can build a census, and a table of this length loads anywhere."""
    return series.is_census and series.count < SPREADSHEET_ROWS


@require_safe
def download(request: Request, slug: str, extension: str) -> HttpResponse:
    """The lasting address, which leads to the current edition."""
    url = _finished(slug, extension)[0].file_url
    # Without If-Range, nothing says which edition the bytes that the caller has are from.
    is_partial = not request.headers.get("Range", "bytes=0-").startswith("bytes=0-")
    if is_partial and "If-Range" not in request.headers:
        raise Problem(
            "A download cannot resume here, as the file may have changed since it began. "
            f"Begin again at {request.build_absolute_uri(url)}, which can be resumed.",
            409,
        )
    return redirect(url)


@require_safe
def checksum(request: Request, slug: str, extension: str) -> HttpResponse:
    """For `sha256sum -c`, beside a file that was saved from its lasting address."""
    download, made = _finished(slug, extension)
    return HttpResponse(f"{made.sha256}  {download.short_name}\n", content_type="text/plain")


def _finished(slug: str, extension: str) -> tuple[Download, Made]:
    series = shelf_or_404(slug).series
    offered = {each.dialect.slug: each for each in downloads_of(series)}
    if not offered:
        raise Problem(f"{series} is too long to download. Use `export_puzzles {slug}`.", 404)
    if extension not in offered:
        raise Problem(f"{series} comes as {' or '.join(f'.{e}.gz' for e in offered)}.", 404)
    download = offered[extension]
    if not download.made:
        download.ask_for()
        message = f"The file of {series} is being prepared. Please try again in a few minutes."
        raise Problem(message, 503, retry_after=RETRY_SECONDS)
    return download, download.made
