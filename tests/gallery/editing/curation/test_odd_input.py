import pytest

from tests.curating import DRAFTS, PUZZLES, collection_of

BROWSE = f"{PUZZLES}browse/minesweeper/4x4/"


@pytest.mark.parametrize("odd", ["\0", "9" * 30, "-1", "<é>"])
def test_no_odd_value_gives_a_server_error(curator, mines, odd):
    collection_of(mines, [1])
    curator.raise_request_exception = False
    asked = {
        "/collections/picks/": ["page"],
        "/collections/picks/next/": ["after"],
        BROWSE: ["state", "page", "grade"],
        PUZZLES: ["q", "hidden__exact", "series__id__exact"],
        DRAFTS: ["q", "shape", "id__gte"],
        "/admin/curation/collection/": ["group"],
        "/admin/curation/report/": ["status", "reason__exact", "number"],
    }
    statuses = {
        (url, key): curator.get(url, {key: odd}).status_code for url in asked for key in asked[url]
    }
    action = {"action": "add_to_collection", "_selected_action": 1, "collection": odd}
    statuses["action"] = curator.post(BROWSE, action).status_code
    for url in (f"{PUZZLES}{odd}/change/", f"{PUZZLES}{odd}/history/", f"{PUZZLES}a/{odd}/change/"):
        statuses[url] = curator.get(url).status_code
    assert [place for place, status in statuses.items() if status >= 500] == []
