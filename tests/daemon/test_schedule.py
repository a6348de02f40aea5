from contextlib import closing
from datetime import datetime

import psutil
import pytest

from pria.assistant import timetable
from pria.clock import DAY, HOUR, MINUTE
from pria.daemon.child import Child
from pria.daemon.daemon import Daemon
from tests.support.clock import FakeClock
from tests.support.daemon import wait_until
from tests.support.world import reading


@pytest.fixture
def clock():
    return FakeClock(datetime.now().astimezone().replace(hour=22, minute=0).timestamp())


@pytest.fixture
def daemon(world, context, clock):
    world.browse(visit._replace(at=visit.at - DAY) for visit in reading("tennis"))
    world.subscribe(context)
    with closing(Daemon(context.home, clock)) as daemon:
        yield daemon


@pytest.fixture
def live(daemon, context, clock, monkeypatch):
    """Let some minutes pass. Returns the jobs that ran, and how many rebuilds they made."""
    jobs, call = [], Child.call
    monkeypatch.setattr(Child, "call", lambda child, job: jobs.append(job) or call(child, job))

    def live(minutes):
        jobs.clear()
        rebuilds = [timetable.last_done(context, "rebuild")]
        for _ in range(minutes):
            daemon.tick()
            daemon.jobs.wait()
            rebuilds.append(timetable.last_done(context, "rebuild"))
            clock.advance(MINUTE)
        return list(jobs), len(set(rebuilds)) - 1

    return live


@pytest.mark.slow
def test_sleeping_through_two_nights_leads_to_exactly_one_rebuild(live, clock, daemon):
    assert live(3) == (["refresh"], 1)
    clock.advance(DAY + 11 * HOUR)
    assert live(20) == (["refresh"], 1)
    assert daemon.jobs.error is None


@pytest.mark.slow
def test_the_night_brings_a_rebuild_and_the_hour_a_fetch(live, clock, world):
    live(1)
    clock.advance(4 * HOUR + 56 * MINUTE)
    fetched = len(world.web.requests)
    assert live(2) == (["refresh"], 0)
    assert live(3) == (["catch_up"], 1)
    assert len(world.web.requests) == fetched + len(world.feeds)


@pytest.mark.slow
def test_a_clock_set_back_a_year_does_not_stop_the_work(live, clock):
    live(1)
    clock.advance(-365 * DAY)
    assert live(3) == (["refresh"], 1)


@pytest.mark.slow
def test_offline_it_tries_again_ever_more_slowly_and_recovers(live, world, context):
    pages, world.web.pages = world.web.pages, {}
    assert live(8)[0].count("refresh") == 3
    world.web.pages = pages
    assert live(9)[0].count("refresh") == 1
    assert not timetable.is_due(context, "feeds")


@pytest.mark.slow
def test_a_killed_worker_is_reported_and_its_job_run_again(daemon, live, context):
    def workers():
        return [p for p in psutil.Process().children() if "pria.daemon.worker" in p.cmdline()]

    daemon.tick()
    worker = wait_until(workers)[0]
    wait_until(lambda: worker.nice() > psutil.Process().nice())
    worker.kill()
    daemon.jobs.wait()
    assert "cut short" in daemon.jobs.error
    assert "refresh" in live(3)[0]
    assert daemon.jobs.error is None and workers() == []


@pytest.mark.slow
def test_an_unforeseen_fault_does_not_end_later_jobs(daemon, live, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Child, "call", lambda child, job: 1 / 0)
        live(1)
    assert "ZeroDivisionError" in daemon.jobs.error
    assert "refresh" in live(3)[0] and daemon.jobs.error is None
