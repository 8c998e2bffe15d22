"""Players' reports of a daily."""

from gallery.community.daily.models import DailyReport
from gallery.editing.curation.reactions import ReportForm
from gallery.players.models import Player


class DailyReportForm(ReportForm):
    class Meta(ReportForm.Meta):
        model = DailyReport  # type: ignore[assignment]


def merge_daily_reports(guest: Player, player: Player, **kwargs: object) -> None:
    guest.daily_reports.update(player=player)
