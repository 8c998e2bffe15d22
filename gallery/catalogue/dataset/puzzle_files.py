"""One puzzle to take away: as a file in one of its game's formats."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from gallery.catalogue.dataset.spoilers import reveal
from gallery.catalogue.walls.browse import card_or_404
from gallery.site.errors import Problem
from gallery.site.metering import metered
from gallery.site.request import Request
from puzzles.export.fields import credit_of
from puzzles.formats import writers_of

WITHHELD = (
    "This format gives the answer away. Solve the puzzle first, "
    "or add ?spoilers=1 to the address, which counts as help."
)


@metered
@require_safe
def puzzle_file(request: Request, slug: str, number: int, style: str) -> HttpResponse:
    card = card_or_404(request, slug, number)
    entry, game = card.entry, card.entry.game
    writers = {writer.slug: writer for writer in writers_of(game.slug)}
    if not (writer := writers.get(style)):
        raise Problem(f"The formats of {game} are {', '.join(writers)}.", 404)
    solution = ""
    if writer.spoils:
        if not all(reveal(request, [card])):
            raise Problem(WITHHELD, 403)
        solution = game.rules.solution(entry.puzzle)
    title = entry.revealed_title if solution or card.solved else entry.title
    credit = credit_of(entry.curation)._replace(title=title)
    data = writer.write(entry.puzzle.record() | entry.origin, solution, credit)
    name = f"{entry.address.replace('/', '-')}.{writer.extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, writer.content_type, headers=headers)
