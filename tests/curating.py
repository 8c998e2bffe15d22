"""Using the admin, as its pages would."""

import json

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile

from gallery.editing.curation.collecting import arrange
from gallery.editing.curation.models import Collection
from gallery.editing.curation.rights import CURATORS
from tests.playing import PASSWORD

DRAFTS = "/admin/curation/draft/"
PUZZLES = "/admin/puzzles/curation/"


def make_curator():
    cora = User.objects.create_user("cora", password=PASSWORD, is_staff=True)
    cora.groups.add(Group.objects.get(name=CURATORS))
    return cora


def collection_of(series, numbers, slug="picks", **fields):
    collection = Collection.objects.create(slug=slug, title=slug.capitalize(), **fields)
    arrange(collection, [(series, number) for number in numbers])
    return collection


def numbers_in(collection):
    return [member.number for member in collection.members.all()]


def act(client, url, action, selected, **fields):
    """Run an action of a list, and return what the next page says of it."""
    data = {"action": action, "_selected_action": selected, "index": 0, **fields}
    return said(client.post(url, data, follow=True))


def said(response):
    return " ".join(str(message) for message in response.context["messages"])


def upload(client, **contents):
    files = [SimpleUploadedFile(name, content) for name, content in contents.items()]
    return client.post(f"{DRAFTS}upload/", {"file": files})


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def history():
    entries = LogEntry.objects.order_by("pk")
    return [(entry.object_repr, entry.get_change_message()) for entry in entries]
