"""The picture that a link unfurls with. The template _opengraph.html points to it."""

from django.http import HttpResponse
from django.views.decorators.http import conditional_page, require_safe

from gallery.catalogue.walls.browse import entry_or_404, shelf_or_404
from gallery.site.request import Request
from puzzles.opengraph import preview


def preview_response(png: bytes) -> HttpResponse:
    """A cache must ask before each use, since the picture's puzzle may have been hidden."""
    return HttpResponse(png, "image/png", headers={"Cache-Control": "public, no-cache"})


@require_safe
@conditional_page
def puzzle_preview(request: Request, slug: str, number: int) -> HttpResponse:
    entry = entry_or_404(shelf_or_404(slug), number)
    game, puzzle = entry.game, entry.puzzle
    sketch = game.looks.sketch(puzzle, game.rules.start(puzzle))
    kicker, title = f"{puzzle.size} {game.name}", f"No. {number:,}"
    return preview_response(preview(sketch, kicker, title, entry.profile.grade.slug))
