"""Both games, played from what a screen reader is given and with the keys alone."""

import re
from itertools import groupby, product

import pytest
from playwright.sync_api import expect

from puzzles.catalogue import Shelf
from solver.core.profile import mask_of
from tests.browser.acting import cell, look, play_on
from tests.browser.boards import PICTURE, covered, published
from tests.playing import entry_of, onto_a_mine

pytestmark = pytest.mark.slow


class Listener:
    """A player who knows only the accessibility tree, and has only a keyboard."""

    def __init__(self, page, url):
        self.page, self.reader = page, page.context.new_cdp_session(page)
        page.goto(url)
        expect(play_on(page)).to_be_visible()
        for _ in range(25):
            page.keyboard.press("Tab")
            if self.here:
                return
        raise AssertionError("the board is too many Tabs away")

    def nodes(self, role):
        tree = self.reader.send("Accessibility.getFullAXTree")["nodes"]
        return [node for node in tree if node.get("role", {}).get("value") == role]

    def names(self, role):
        return [node["name"]["value"] for node in self.nodes(role)]

    @property
    def cells(self):
        return dict(name.split(", ") for name in self.names("gridcell") if name)

    @property
    def here(self):
        for node in self.nodes("gridcell"):
            if any(one["name"] == "focused" for one in node["properties"]):
                return node["name"]["value"].split(", ")[0]
        return None

    def press(self, name, key):
        """Walk to a cell and press a key there. Gives what is then said."""
        here = self.here
        ways = {("Left", "Right"): ord(name[0]) - ord(here[0])}
        ways["Up", "Down"] = int(name[1:]) - int(here[1:])
        for arrows, steps in ways.items():
            for _ in range(abs(steps)):
                self.page.keyboard.press(f"Arrow{arrows[steps > 0]}")
        if key == "Space":
            look(self.page)
        self.page.keyboard.press(key)
        return self.page.get_by_role("log").locator("p").all_inner_texts()


def test_minesweeper_is_won_by_counting_what_is_read_out(page, mines):
    counting = mask_of(["counting"], mines.game.techniques)
    entry = next(e for e in Shelf(mines).entries(range(1, 200)) if e.profile.techniques == counting)
    player, heard = Listener(page, entry.get_absolute_url()), [""]
    for _ in range(entry.puzzle.size.area):
        for name in [name for name, shows in player.cells.items() if shows.isdigit()]:
            count, around = re.match(
                rf"{name} (\d)\. Around it: (.*?)\.", player.press(name, "c")[-1]
            ).groups()
            left, flags = re.findall(r"(\w+) covered", around), around.count("flagged")
            for near in left if int(count) == flags + len(left) else ():
                assert re.fullmatch(
                    rf"{near} flagged\. \d mines? left\.", player.press(near, "f")[-1]
                )
            if left and int(count) == flags:
                heard = player.press(name, "Space")
                if any(line.startswith("You won") for line in heard):
                    return
                assert re.search(rf"{left[0]} is|cells opened", heard[-1])
    pytest.fail(f"no win was heard: {heard}")


def test_a_loss_is_told_with_its_mine(page, mines):
    entry = entry_of(mines)
    _, row, column = onto_a_mine(entry.puzzle)
    name = f"{'ABCD'[column]}{row + 1}"
    assert f"{name} is a mine. You lost." in Listener(page, entry.get_absolute_url()).press(
        name, "Space"
    )


def clue_of(line):
    return [len(list(run)) for filled, run in groupby(line) if filled] or [0]


def test_a_nonogram_is_won_from_the_clues_that_are_read_out(page, transactional_db):
    player = Listener(page, published(PICTURE))
    assert set(player.cells.values()) == {"unmarked"}
    assert player.press("A3", "c")[-1] == (
        "Row 3, clue 1, 1, 1, 1. Marks: 7 unmarked. Column A, clue 1, 2. Marks: 4 unmarked."
    )
    rows, columns = (
        [list(map(int, name.split("clue ")[1].split(", "))) for name in player.names(role) if name]
        for role in ("rowheader", "columnheader")
    )
    lines = list(product((0, 1), repeat=len(columns)))
    grids = product(*([line for line in lines if clue_of(line) == clue] for clue in rows))
    [grid] = [one for one in grids if [clue_of(line) for line in zip(*one, strict=True)] == columns]
    heard = [
        line
        for number, row in enumerate(grid, 1)
        for letter, filled in zip("ABCDEFG", row, strict=True)
        if filled
        for line in player.press(f"{letter}{number}", "f")
    ]
    assert "A1 filled." in heard
    assert any("Row 1 is finished." in line for line in heard)
    assert any(line.startswith("You won") for line in heard)


def looks(page, places):
    """Each cell's inside, as it is drawn."""
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    boxes = (cell(page, *place).bounding_box() for place in places)
    inner = ({"x": box["x"] + 8, "y": box["y"] + 8, "width": 24, "height": 24} for box in boxes)
    return {page.screenshot(clip=clip) for clip in inner}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_in_forced_colours_no_two_kinds_of_cell_look_alike(visitor, mines, scheme):
    page, entry = visitor(forced_colors="active", color_scheme=scheme), entry_of(mines)
    page.goto(entry.get_absolute_url())
    flagged, left = covered(entry)[:2]
    cell(page, *flagged).click(button="right")
    clear = divmod(entry.game.rules.start(entry.puzzle).index("0"), 4)
    assert len(looks(page, [flagged, left, clear])) == 3
    page.goto(published(PICTURE))
    cell(page, 0, 0).click()
    cell(page, 0, 1).click(button="right")
    assert len(looks(page, [(0, 0), (0, 1), (0, 2)])) == 3
