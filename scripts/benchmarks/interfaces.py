"""What each command and each route costs, and what the idle daemon does."""

import statistics
import time

import psutil

from scripts.benchmarks.app import measure_app
from scripts.benchmarks.measuring import median_cost, seconds_of
from tests.support.daemon import running_daemon

QUERY = "that piece about interest rates last month"


def measure(laptop, idle_seconds):
    costs = []
    for _ in range(3):
        laptop.publish(100)
        costs.append(laptop.pria("refresh"))
    small_refresh = median_cost(costs)
    print(f"a refresh with 100 new headlines: {small_refresh}")
    with running_daemon(laptop.home) as daemon:
        daemon.wait_until_idle()
        ids = [card["id"] for card in daemon.client.get("/digest").json()["cards"]]
        feedback = statistics.median(
            _route(daemon, "POST", "/actions", json={"type": verdict, "id": story})
            for verdict, story in zip(["like", "dislike"] * 5, ids, strict=False)
        )
        share = small_refresh.seconds / feedback
        print(f"feedback through the API: {feedback * 1000:.0f} ms = 1/{share:.0f} of that refresh")
        measure_app(daemon)
        _routes(daemon, laptop, ids[20])
        if laptop.pages > 10_000:
            _idle(daemon, idle_seconds)
    _commands(laptop, ids[30])


def _route(daemon, method, path, **options):
    return seconds_of(lambda: daemon.client.request(method, path, **options).raise_for_status())


def _routes(daemon, laptop, story):
    gets = "digest digest.atom saved earlier news/subjects follows mutes status blind sources"
    calls = [("GET", f"/{path}", None) for path in f"{gets} privacy feeds/opml phone".split()]
    calls += [
        ("GET", "/interests", None),
        ("GET", "/interests", None),
        ("GET", "/interests/graphml", None),
        ("GET", "/privacy/export", None),
        ("POST", "/search", {"text": QUERY}),
        ("POST", "/search", {"text": QUERY}),
        ("POST", "/news", {}),
        ("POST", "/news", {"text": "interest rates"}),
        ("POST", "/actions", {"type": "open", "id": story}),
        ("POST", "/actions", {"type": "mute", "kind": "phrase", "value": "football"}),
        ("POST", "/privacy/forget", {"target": laptop.visits[0].url}),
    ]
    for method, path, body in calls:
        print(f"  {method} {path}: {_route(daemon, method, path, json=body) * 1000:.0f} ms")
    daemon.wait_until_idle()


def _idle(daemon, seconds):
    process = psutil.Process(daemon.process.pid)
    start = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    share = (sum(process.cpu_times()[:2]) - start) / seconds
    daemon.wait_until_idle()
    held = sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    print(f"idle daemon, after all of that: {held / 2**20:.0f} MB, {share:.3%} of a core")


def _commands(laptop, story):
    commands = [
        ["--help"],
        ["today"],
        ["status"],
        ["privacy"],
        ["feeds", "list"],
        ["like", story],
        ["mute", "Outlet 7"],
        ["profile"],
        ["search", "interest rates"],
        ["search", QUERY],
        ["export"],
        ["backup", laptop.home.root / "backup"],
        ["forget", laptop.visits[10].url],
        ["forget", "dailyherald.com"],
    ]
    for command in commands:
        cost = laptop.pria(*command, stdin="a long passphrase")
        print(f"  pria {' '.join(map(str, command))[:50]}: {cost}")
