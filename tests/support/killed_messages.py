"""Kill the relay and the daemon at random while messages pass, and count what went wrong.

The phone is the real app in Chromium. It takes either route at random. A trigger in the store
records each event as it is applied, apart from the protocol's own counters. The phone keeps
throwing a text or a picture away, so that they too are on their way when a kill comes.
"""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from pria.assistant.context import open_context
from pria.assistant.phone import pairing, setup
from pria.assistant.phone.enclosures import enclosures_for
from pria.assistant.refresh import refresh
from pria.daemon.phone.link import PhoneLink
from pria.home import Home
from tests.conftest import QUIET_SETTINGS
from tests.support.daemon import running_daemon
from tests.support.editions import EVENTS, edition
from tests.support.handset import handset
from tests.support.newsroom import Newsroom
from tests.support.phone import audit_mutes, audited, listen_on_loopback, mute
from tests.support.relay import RunningRelay

_EXCHANGE = """async (dropsOne) => {
    const { change, enclosure, read } = await import("./js/phone/storage.js");
    const { holds: before } = await change(({ holds }) => ({ holds: holds.slice(+dropsOne) }));
    const route = await (await import("./js/phone/exchange.js")).exchange();
    const { link, events, holds } = await read();
    const fresh = holds.filter((stamp) => !before.includes(stamp));
    const arrived = await Promise.all(fresh.map(async (stamp) => [stamp, await enclosure(stamp)]));
    return { route, seen: link.seen, waiting: events.length, holds, arrived };
}"""


def run(playwright, folder, messages, seed, longest_life):
    home = Home.under(folder / "laptop")
    home.root.mkdir()
    home.settings_file.write_text(QUIET_SETTINGS)
    listen_on_loopback(home)
    tally, finished = Counter(), threading.Event()
    with (
        RunningRelay(folder / "relay") as relay,
        open_context(home) as context,
        Newsroom(context, relay) as newsroom,
        handset(playwright, folder / "phone", setup.authority(context)) as phone,
        ThreadPoolExecutor() as pool,
    ):
        newsroom.cover(EVENTS[:5])
        refresh(context)
        _pair(context, relay, phone)
        killers = [
            pool.submit(killer, victim, _lives(seed + n, longest_life), tally, finished)
            for n, (killer, victim) in enumerate([(_kill_relay, relay), (_kill_daemon, home)])
        ]
        try:
            _converse(context, phone, messages, random.Random(seed), tally, killers)
        finally:
            finished.set()
        applied = Counter(order := audited(context.store))
    made = [str(number) for number in range(tally["events"])]
    return {
        **tally,
        "lost": sum(event not in applied for event in made),
        "applied twice": sum(count > 1 for count in applied.values()),
        "in order": order == made,
    }


def _pair(context, relay, phone):
    setup.use_relay(context, relay.url, relay.secret)
    url, link = pairing.invite(context)["url"], PhoneLink(context.home)
    link.tick()
    phone.pair(url)
    phone.wait_until_paired()
    # Cards on screen would add events of their own.
    phone.go("Add")
    link.stop()
    audit_mutes(context.store)
    context.store.run("CREATE TABLE reports (counter INTEGER)")
    context.store.run(
        "CREATE TRIGGER reports AFTER UPDATE OF received ON devices"
        " BEGIN INSERT INTO reports VALUES (new.received); END"
    )


def _converse(context, phone, messages, chance, tally, killers):
    """Until enough envelopes have been opened each way, and nothing is still on its way."""
    seen, waiting = 0, 0
    sent = {each.stamp: each.content for each in enclosures_for(context, edition(context))}
    goals = dict.fromkeys(["events", "opened by the laptop", "opened by the phone"], messages)
    goals |= {"relay kills": 2, "daemon kills": 2}
    while waiting or any(tally[name] < goal for name, goal in goals.items()):
        for killer in filter(lambda killer: killer.done(), killers):
            raise killer.exception()
        if tally["events"] < min(messages, tally["opened by the phone"] + 10):
            phone.call("queue", "enqueue", mute(str(tally["events"])))
            tally["events"] += 1
        phone.leave_home(chance.random() < 0.5)
        outcome = phone.page.evaluate(
            _EXCHANGE, tally["events"] < messages and chance.random() < 0.5
        )
        for stamp, content in outcome["arrived"]:
            tally["pictures" if isinstance(content, str) else "texts"] += 1
            tally["damaged"] += content != sent[stamp]
        tally["doubled"] += len(outcome["holds"]) - len(set(outcome["holds"]))
        if outcome["seen"] > seen:
            tally["opened by the phone"] += 1
            tally["of them through the relay"] += outcome["route"] == "relay"
        else:
            time.sleep(0.1)
        seen, waiting = outcome["seen"], outcome["waiting"] or sent.keys() - outcome["holds"]
        tally["opened by the laptop"] = context.store.value("SELECT count(*) FROM reports")


def _lives(seed, longest):
    chance = random.Random(seed)
    return iter(lambda: chance.uniform(0, longest), None)


def _kill_relay(relay, lives, tally, finished):
    while not finished.wait(next(lives)):
        relay.kill()
        tally["relay kills"] += 1
        relay.start()


def _kill_daemon(home, lives, tally, finished):
    while not finished.is_set():
        with running_daemon(home) as daemon:
            threading.Timer(next(lives), daemon.process.kill).start()
            # Rounds to the relay without a pause, so that a kill often lands inside one.
            with suppress(httpx.TransportError):
                while True:
                    daemon.client.post("/phone/sync")
                    time.sleep(0.05)
        tally["daemon kills"] += 1
