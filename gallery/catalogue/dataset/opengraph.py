"""The picture that a link unfurls with. templates/dataset/_opengraph.html points to it."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from gallery.catalogue.walls.browse import entry_or_404, shelf_or_404
from gallery.site.request import Request
from puzzles.opengraph import preview

# A picture never changes, but its puzzle may be hidden.
CACHING = "public, max-age=3600"


def preview_response(png: bytes) -> HttpResponse:
    return HttpResponse(png, "image/png", headers={"Cache-Control": CACHING})


@require_safe
def puzzle_preview(request: Request, slug: str, number: int) -> HttpResponse:
    entry = entry_or_404(shelf_or_404(slug), number)
    game, puzzle = entry.game, entry.puzzle
    sketch = game.looks.sketch(puzzle, game.rules.start(puzzle))
    kicker, title = f"{puzzle.size} {game.name}", f"No. {number:,}"
    return preview_response(preview(sketch, kicker, title, entry.profile.grade.slug))
