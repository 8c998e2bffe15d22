"""Sending the prepared files. Starlette does it, since its answers can resume from any byte."""

from django.db import connection
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response

from gallery.catalogue.dataset.downloads import all_downloads

# No cache may keep a file without asking, as one of its puzzles may yet be hidden.
HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}


def send_file(request: Request) -> Response:
    """A file or its checksum, for only as long as it is its series's current edition."""
    name = request.path_params["name"]
    try:
        downloads = all_downloads()
    finally:
        # Django does this only after requests of its own.
        connection.close_if_unusable_or_obsolete()
    for download in downloads:
        if name == download.name and download.made:
            return FileResponse(download.path, headers=HEADERS, media_type="application/gzip")
        if name == download.checksum_path.name and download.made:
            return FileResponse(download.checksum_path, headers=HEADERS, media_type="text/plain")
    return PlainTextResponse("There is no such file. /dataset/ lists the current ones.", 404)
