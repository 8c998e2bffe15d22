"""Taking a daily off the site. It keeps its day, since an address never changes its puzzle."""

from gallery.community.daily.models import Daily
from gallery.play.models import Attempt
from gallery.site.errors import Problem

WITHDRAWN = "This puzzle has been withdrawn."


def refuse_withdrawn(attempt: Attempt, **kwargs: object) -> None:
    """Stop a game that was open when its daily was withdrawn."""
    if is_withdrawn(attempt.subject):
        raise Problem(WITHDRAWN, 404)


def is_withdrawn(subject: str) -> bool:
    match subject.split("/"):
        case ["daily", kind, day]:
            return Daily.objects.withdrawn().filter(kind=kind, day=day).exists()
    return False
