"""Kill the relay and the daemon at random while messages pass, and count what went wrong.

The phone is the real app in Chromium. It takes either route at random. A trigger in the store
records each event as it is applied, apart from the protocol's own counters.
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
from pria.daemon.phone.link import PhoneLink
from pria.home import Home
from tests.conftest import QUIET_SETTINGS
from tests.support.daemon import running_daemon
from tests.support.handset import handset
from tests.support.phone import audit_mutes, audited, listen_on_loopback, mute
from tests.support.relay import RunningRelay

# Without the laptop's tag the app acts as it does away from home, and goes to the relay.
_EXCHANGE = """async (nearLaptop) => {
    document.querySelector('meta[name="pria-phone"]').content = nearLaptop ? "laptop" : "static";
    const route = await (await import("./js/phone/exchange.js")).exchange();
    const { link, events } = await (await import("./js/phone/storage.js")).read();
    return { route, seen: link.seen, waiting: events.length };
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
        handset(playwright, folder / "phone", setup.authority(context)) as phone,
        ThreadPoolExecutor() as pool,
    ):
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
    link.stop()
    audit_mutes(context.store)
    context.store.run("CREATE TABLE reports (counter INTEGER)")
    context.store.run(
        "CREATE TRIGGER reports AFTER UPDATE OF received ON devices"
        " BEGIN INSERT INTO reports VALUES (new.received); END"
    )


def _converse(context, phone, messages, chance, tally, killers):
    """Until enough envelopes have been opened each way, and every event is acknowledged."""
    seen, waiting = 0, 0
    goals = dict.fromkeys(["events", "opened by the laptop", "opened by the phone"], messages)
    goals |= {"relay kills": 2, "daemon kills": 2}
    while waiting or any(tally[name] < goal for name, goal in goals.items()):
        for killer in filter(lambda killer: killer.done(), killers):
            raise killer.exception()
        if tally["events"] < min(messages, tally["opened by the phone"] + 10):
            phone.call("queue", "enqueue", mute(str(tally["events"])))
            tally["events"] += 1
        outcome = phone.page.evaluate(_EXCHANGE, chance.random() < 0.5)
        if outcome["seen"] > seen:
            tally["opened by the phone"] += 1
            tally["of them through the relay"] += outcome["route"] == "relay"
        else:
            time.sleep(0.1)
        seen, waiting = outcome["seen"], outcome["waiting"]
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
