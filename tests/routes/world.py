"""A small site with a row of every kind, whose every name, title and note is hostile."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, User
from django.test import Client

from gallery.community.daily.models import Daily, DailyReport, today
from gallery.editing.curation.models import Collection, Draft, Member, Report
from gallery.editing.curation.rights import CURATORS
from gallery.editing.making.models import SharedPuzzle
from gallery.learn.patterns import counting
from gallery.play.models import Attempt
from gallery.players.models import NameReport, Player
from gallery.progress.models import Solve
from gallery.progress.totals import recount_players
from puzzles.models import Curation, Series
from puzzles.publishing import census_series
from solver.core.grid import Size
from solver.games import GAMES
from tests.community import free_game
from tests.playing import PASSWORD, entry_of, generated, onto_a_mine, send, win

ROLES = ("stranger", "guest", "account", "curator", "superuser")
CREDIT = ("title", "author", "copyright", "licence")
TEXTS = {
    Series: ("name",),
    Curation: (*CREDIT, "note"),
    Draft: ("source",),
    SharedPuzzle: CREDIT,
    Collection: ("title", "description", "group"),
    Report: ("message",),
    DailyReport: ("message",),
    NameReport: ("name", "message"),
    User: ("username", "first_name"),
    LogEntry: ("object_repr", "change_message"),
}


def hostile(label):
    """Text that would make a tag, or leave an attribute, on a page that did not escape it."""
    return f"<x-{label}>\"x-{label}'x-{label}"


def is_markup(page):
    return any(sign in page for sign in ("<x-", '"x-', "'x-"))


def texts(model):
    return {field: hostile(f"{model._meta.model_name}-{field}") for field in TEXTS[model]}


def puzzle_fields(vetted):
    kind = vetted.record["kind"]
    return {"kind": kind, "record": vetted.record, "code": vetted.profile.code}


class World:
    """Every role but the stranger has won puzzle 1 of `series`, is playing 2, and has lost 4."""

    def __init__(self):
        census_series(GAMES["nonogram"], Size(5, 5))
        self.series = census_series(GAMES["minesweeper"], Size(4, 4))
        self.clients = {role: Client(raise_request_exception=False) for role in ROLES}
        self.attempts = {"stranger": []}
        self._add_accounts()
        self._add_curation()
        for role in ROLES[1:]:
            self._play(role)
        DailyReport.objects.create(daily=Daily.objects.last(), reason="other", **texts(DailyReport))
        named = Player.objects.exclude(user=None).first()
        NameReport.objects.create(named=named, reason="other", **texts(NameReport))
        self.ranked = free_game(named, 20)
        counting.refresh()
        # Tests win faster than people, and such solves would be left off the rankings.
        Solve.objects.update(hasty=False)
        recount_players(list(Solve.objects.values_list("player", flat=True)))

    def _add_accounts(self):
        account = User.objects.create_user(email="a@example.com", password=PASSWORD, **texts(User))
        EmailAddress.objects.create(user=account, email=account.email, primary=True)
        curator = User.objects.create_user("curator", password=PASSWORD, is_staff=True)
        curator.groups.add(Group.objects.get(name=CURATORS))
        superuser = User.objects.create_superuser("superuser", password=PASSWORD)
        for role, user in zip(ROLES[2:], (account, curator, superuser), strict=True):
            self.clients[role].force_login(user)
        LogEntry.objects.log_actions(curator.pk, [self.series], CHANGE)
        LogEntry.objects.update(**texts(LogEntry))

    def _add_curation(self):
        Series.objects.filter(pk=self.series.pk).update(**texts(Series))
        collection = Collection.objects.create(slug="chosen", **texts(Collection))
        for number in (1, 2, 3):
            address = {"series": self.series, "number": number}
            Curation.objects.create(featured=True, **address, **texts(Curation))
            Member.objects.create(collection=collection, position=number, **address)
        Report.objects.create(reason="other", **address, **texts(Report))
        draft, *minefields = generated("minesweeper/9x9-10", 4)
        Draft.objects.create(shape="9x9-10", **puzzle_fields(draft), **texts(Draft))
        for dailies in (minefields, generated("nonogram/6x6", 3)):
            for days, daily in zip((1, 0, -1), map(puzzle_fields, dailies), strict=True):
                Daily.objects.create(day=today() + timedelta(days), **daily)
        Curation.objects.filter(series=None).update(**texts(Curation))

    def _play(self, role):
        client, before = self.clients[role], list(Attempt.objects.values_list("pk", flat=True))
        win(client, entry_of(self.series, 1))
        send(client, entry_of(self.series, 2), [["flag", 3, 3]])
        lost = entry_of(self.series, 4)
        send(client, lost, [onto_a_mine(lost.puzzle)])
        client.post(f"/{self.series.slug}/1/like/", {"liked": "yes"})
        maker = Attempt.objects.latest("created_at").player
        made = puzzle_fields(generated("minesweeper/9x9-10", 1)[0]) | texts(SharedPuzzle)
        SharedPuzzle.objects.create(key=role, maker=maker, difficulty=9, **made)
        own = Attempt.objects.exclude(pk__in=before).order_by("-number")
        self.attempts[role] = list(own.values_list("pk", flat=True))

    def samples(self, role):
        """Good values for the parts of a path, by the part's name."""
        return {
            "slug": [self.series.slug, "counting", "one-one", "HHs-11x"],
            "number": [3, 1],
            "pk": self.attempts[role] or self.attempts["guest"],
            "win": [self.ranked.pk],
            "key": [role if self.attempts[role] else "guest"],
            "kind": ["minesweeper"],
            "theme": ["animals"],
            "day": [today() - timedelta(1), today()],
            "name": ["chosen"],
            "style": ["json", "mbf"],
            "extension": ["csv"],
            "rules": ["classic", "optimistic"],
            "width": [9],
            "height": [9],
            "mines": [10],
            "app_label": ["puzzles"],
        }
