"""The catalogue's admin. It lives here, and not in `puzzles`, because it shows what players did."""

from django.contrib import admin
from django.contrib.admin.models import LogEntry

from gallery.editing.curation.admin.catalogue import CurationAdmin, SeriesAdmin
from gallery.editing.curation.admin.collections import CollectionAdmin
from gallery.editing.curation.admin.drafts import DraftAdmin
from gallery.editing.curation.admin.history import HistoryAdmin
from gallery.editing.curation.admin.reports import ReportAdmin
from gallery.editing.curation.models import Collection, Draft, Report
from puzzles.models import Curation, Series

# Boards need the width more than a second list of the apps does.
admin.site.enable_nav_sidebar = False
admin.site.index_title = "The editor’s desk"

admin.site.register(Series, SeriesAdmin)
admin.site.register(Curation, CurationAdmin)
admin.site.register(Draft, DraftAdmin)
admin.site.register(Collection, CollectionAdmin)
admin.site.register(Report, ReportAdmin)
admin.site.register(LogEntry, HistoryAdmin)
