import pytest
from playwright.sync_api import expect

from gallery.learn.training.drill import Drill
from gallery.learn.training.forms import AnswerForm
from gallery.learn.training.models import Answer
from solver.games import GAMES
from tests.browser.acting import touch
from tests.drilling import right_move, wrong_move
from tests.pictures import colour_pictures

pytestmark = pytest.mark.slow


def drill_on(page, kind):
    """Once it takes an answer."""
    page.wait_for_function("() => document.querySelector('foothold-drill')?.takesMoves")
    form = AnswerForm(GAMES[kind], {"ticket": page.locator("[name=ticket]").input_value()})
    assert form.is_valid()
    return Drill.at(form.cleaned_data["ticket"].drill)


def cell_of(page, drill, move):
    return page.locator("foothold-drill [data-shows]").nth(move.index_in(drill.entry.puzzle.size))


def is_first_tool(drill, move):
    return move.action == drill.drilling.actions[0].slug


def test_drills_are_answered_by_mouse_and_a_double_click_counts_once(page, series):
    page.goto(f"/learn/{series.kind}/")
    page.get_by_role("link", name="Mixed drills").click()
    for choose, heading in ((right_move, "Right"), (wrong_move, "Wrong")):
        drill = drill_on(page, series.kind)
        move = choose(drill)
        cell_of(page, drill, move).dblclick(
            button="left" if is_first_tool(drill, move) else "right"
        )
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        expect(page.locator("foothold-drill .chosen")).to_have_count(1)
        expect(page.locator("foothold-reason p").first).to_be_visible()
        expect(page.locator("foothold-drill :is(.cited, .mentioned)").first).to_be_visible()
        page.get_by_role("link", name="Next").dblclick()
    drill_on(page, series.kind)
    assert list(Answer.objects.order_by("pk").values_list("right", flat=True)) == [True, False]


def test_drills_are_answered_by_keyboard_alone(page, series):
    page.goto(f"/train/{series.kind}/")
    drill_on(page, series.kind)
    page.locator("foothold-drill [data-shows][tabindex='0']").focus()
    for _ in range(3):
        drill = drill_on(page, series.kind)
        move = right_move(drill)
        keys = ["Home", "PageUp", *["ArrowDown"] * move.row, *["ArrowRight"] * move.column]
        [key] = (action.key for action in drill.drilling.actions if action.slug == move.action)
        for each in (*keys, key.lower()):
            page.keyboard.press(each)
        expect(page.get_by_role("link", name="Next")).to_be_focused()
        page.keyboard.press("Enter")
    assert Answer.objects.filter(right=True).count() == 3


@pytest.mark.parametrize(("width", "height"), [(360, 640), (740, 340)])
def test_a_run_on_a_phone_needs_no_scrolling(visitor, series, width, height):
    page = visitor(viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)
    page.goto(f"/train/{series.kind}/run/")
    page.get_by_role("button", name="Begin a run").tap()
    for left in (2, 1, 0):
        drill = drill_on(page, series.kind)
        move = wrong_move(drill)
        expect(page.locator("foothold-drill .board")).to_be_in_viewport(ratio=0.99)
        expect(page.get_by_role("button", name="Show me")).to_be_in_viewport(ratio=1)
        box = cell_of(page, drill, move).bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        touch(page, [middle], hold=0 if is_first_tool(drill, move) else 0.6)
        expect(page.locator("[data-next]")).to_be_in_viewport(ratio=1)
        if left:
            page.locator("[data-next]").tap()
    expect(page.get_by_text("The run is over, with 0 right")).to_be_visible()


def test_an_answer_that_does_not_arrive_can_be_given_again(page, mines):
    page.goto("/train/minesweeper/")
    drill_on(page, "minesweeper")
    page.context.set_offline(True)
    page.get_by_role("button", name="Show me").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.get_by_role("button", name="Show me").click()
    expect(page.get_by_role("heading", name="Here it is")).to_be_visible()


def test_colour_drills_are_answered_from_the_palette_and_with_a_note(phone):
    colour_pictures("Magnet", "Dagger")
    for technique, toggles in (("ruling-out", 1), ("touching", 0)):
        phone.goto(f"/train/colour-nonogram/?technique={technique}")
        move = right_move(drill := drill_on(phone, "colour-nonogram"))
        [tool] = (each for each in drill.actions if move.action in (each.slug, each.denial))
        expect(phone.get_by_role("button", name="Rule out")).to_have_count(toggles)
        phone.get_by_role("button", name=tool.name, exact=True).tap()
        cell_of(phone, drill, move).tap()
        expect(phone.locator("#verdict")).to_have_text("Right")
