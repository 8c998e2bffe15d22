import asyncio
from dataclasses import replace

import pytest

from gallery.hosting import scheduler
from gallery.hosting.scheduler import SPARE_WORKERS, Scheduler, Shed
from gallery.site import lanes
from gallery.site.lanes import lane_of

# Patient, and slow to be promoted, so that a loaded machine changes no order.
MOVES, PAGES, SLOW, POLLS = LANES = [
    replace(lane, gives_way=100 * lane.gives_way, patience=100) for lane in lanes.LANES
]
HASTY = replace(POLLS, patience=0.01)
OVERDUE = replace(PAGES, gives_way=0)
AT_ONCE = 2
WORKERS = AT_ONCE + SPARE_WORKERS


class Desk:
    """Requests that run until they are let go."""

    def __init__(self):
        self.scheduler = Scheduler(AT_ONCE)
        self.begun, self.gates, self.tasks, self.workers = [], {}, {}, {}
        for worker in range(WORKERS):
            self.scheduler.offer(worker)

    async def ask(self, name, lane, client=None):
        gate = self.gates[name] = asyncio.Event()

        async def finish(worker):
            await gate.wait()
            self.scheduler.offer(worker)

        def work(worker):
            self.begun.append(name)
            self.workers[name] = worker
            return finish(worker)

        self.tasks[name] = asyncio.create_task(self.scheduler.run(lane, client or name, work))
        await asyncio.sleep(0)

    async def until_begun(self, count):
        async with asyncio.timeout(60):
            while len(self.begun) < count:
                await asyncio.sleep(0.001)
        return self.begun[count - 1]

    async def fill(self):
        """Every worker is held up by a move."""
        for number in range(WORKERS):
            await self.ask(number, MOVES)
        await self.until_begun(WORKERS)
        await asyncio.sleep(2 * scheduler.HEAD_START)

    async def order_on_one_worker(self, count):
        self.gates[0].set()
        for place in range(WORKERS + 1, WORKERS + count + 1):
            self.gates[await self.until_begun(place)].set()
        return self.begun[WORKERS:]


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(scheduler, "LANES", [*LANES, HASTY, OVERDUE])
    monkeypatch.setattr(scheduler, "MOVES", MOVES)
    monkeypatch.setattr(scheduler, "PAGES", PAGES)
    return lambda story: asyncio.run(story(Desk()))


def test_moves_go_before_pages_and_pages_before_polls_and_analyses(run):
    async def story(desk):
        await desk.fill()
        for lane in (SLOW, POLLS, PAGES, MOVES):
            await desk.ask(lane.name, lane)
        assert await desk.order_on_one_worker(4) == ["moves", "pages", "polls", "slow"]

    run(story)


def test_a_page_that_has_given_way_for_long_enough_goes_first(run):
    async def story(desk):
        await desk.fill()
        await desk.ask("page", OVERDUE)
        await desk.ask("move", MOVES)
        assert await desk.order_on_one_worker(2) == ["page", "move"]

    run(story)


def test_a_worker_is_kept_for_moves(run):
    async def story(desk):
        for number, lane in enumerate([SLOW, PAGES, POLLS] * 5):
            await desk.ask(number, lane)
        await desk.until_begun(WORKERS - 1)
        await desk.ask("move", MOVES)
        assert await desk.until_begun(WORKERS) == "move"

    run(story)


def test_spare_workers_wait_until_the_others_are_held_up(run, monkeypatch):
    monkeypatch.setattr(scheduler, "HEAD_START", 100)

    async def story(desk):
        for number in range(WORKERS):
            await desk.ask(number, MOVES)
        assert len(desk.begun) == AT_ONCE
        desk.gates[0].set()
        assert await desk.until_begun(AT_ONCE + 1) == AT_ONCE
        assert len(desk.begun) == AT_ONCE + 1

    run(story)


def test_once_moves_have_half_of_the_room_a_page_goes_next(run, monkeypatch):
    monkeypatch.setattr(scheduler, "HEAD_START", 100)

    async def story(desk):
        for name in "abcd":
            await desk.ask(name, MOVES)
        for name, lane in [("poll", POLLS), ("hint", SLOW), ("page", PAGES)]:
            await desk.ask(name, lane)
        for begun, name in enumerate(["a", "b", "page"], 3):
            desk.gates[name].set()
            await desk.until_begun(begun)
        assert desk.begun == ["a", "b", "page", "c", "d"]

    run(story)


def test_a_worker_keeps_to_its_lane(run):
    async def story(desk):
        for number, lane in enumerate([MOVES, PAGES, POLLS] * 3):
            await desk.ask(number, lane)
            desk.gates[number].set()
            await desk.tasks[number]
        assert list(desk.workers.values()) == [0, 1, 2] * 3

    run(story)


def test_a_request_whose_visitor_has_gone_takes_no_worker(run):
    async def story(desk):
        await desk.fill()
        await desk.ask("gone", MOVES)
        await desk.ask("move", MOVES)
        desk.tasks["gone"].cancel()
        assert await desk.order_on_one_worker(1) == ["move"]

    run(story)


def test_clients_take_turns(run):
    async def story(desk):
        await desk.fill()
        for name in ("a1", "a2", "a3", "b1", "b2"):
            await desk.ask(name, SLOW, client=name[0])
        assert await desk.order_on_one_worker(5) == ["a1", "b1", "a2", "b2", "a3"]

    run(story)


def test_one_client_holds_one_worker_of_a_lane(run):
    async def story(desk):
        for name in ("a1", "a2", "b1"):
            await desk.ask(name, SLOW, client=name[0])
        await desk.until_begun(2)
        assert set(desk.begun) == {"a1", "b1"}

    run(story)


def test_a_request_that_waits_too_long_is_shed_and_never_runs(run):
    async def story(desk):
        await desk.fill()
        await desk.ask("poll", HASTY)
        await desk.ask("move", MOVES)
        with pytest.raises(Shed):
            await desk.tasks["poll"]
        await desk.ask("slow", SLOW)
        assert await desk.order_on_one_worker(2) == ["move", "slow"]

    run(story)


def test_polls_and_analyses_are_shed_before_they_could_pass_a_move():
    for lane in (lanes.POLLS, lanes.SLOW):
        assert lane.patience <= lane.gives_way < lanes.MOVES.patience


def test_a_path_that_is_no_page_has_a_lane():
    assert lane_of("/static/gallery/css/site.css") is lanes.PAGES
