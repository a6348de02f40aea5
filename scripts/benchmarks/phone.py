"""A day of real news on a phone: its traffic, and how soon its stored edition shows.

    python -m scripts.benchmarks.phone [--day 3] [--feeds 60] [--sittings 5]

The phone is the real app in Chromium, and reaches the laptop only through a real relay. Before each
sitting the laptop refreshes. The reader then goes through the edition, gives feedback three times
and follows two links, and the laptop answers after each link. The archive has neither pictures nor
whole articles, so the main events get pictures of noise, and no text.
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from pria.assistant.context import open_context
from pria.assistant.phone import outgoing, pairing, rounds, setup
from pria.clock import HOUR
from pria.daemon.phone.link import PhoneLink
from pria.relay.mailboxes import Slot
from pria.settings import save_setting
from pria.store import devices
from pria.sync.envelope import bulk, unseal
from pria.sync.keys import Channel
from scripts.benchmarks.real_days import archive
from scripts.benchmarks.real_days.readers import READERS
from scripts.benchmarks.real_days.replay import Replay
from tests.support import pictures
from tests.support.handset import handset
from tests.support.newsroom import pass_through
from tests.support.relay import RunningRelay, free_port, tapped
from tests.support.web import Response

OPENINGS = 9
SLOWDOWN = 4
FEEDBACK, LINKS = 3, 2

_NOTE_FIRST_CARD = """window.shownAt = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
        if (!document.querySelector("article.card")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { childList: true, subtree: true });
})"""


def with_noisy_pictures(newsstand):
    plain = newsstand.fallback

    def answer(request):
        if plain(request).status != 200:
            return Response(status=404)
        return pictures.served(pictures.image(800, 400 + len(request.target) % 97))

    newsstand.fallback = answer


def pair(context, phone):
    url, link = pairing.invite(context)["url"], PhoneLink(context.home)
    link.tick()
    phone.pair(url)
    phone.wait_until_paired()
    link.stop()


def sit(context, phone):
    def settle():
        phone.page.wait_for_timeout(700)

    phone.page.goto(setup.app_url(context))
    phone.page.wait_for_timeout(2000)
    for n, card in enumerate(phone.cards.all()):
        card.scroll_into_view_if_needed()
        if n < FEEDBACK:
            phone.press("Useful", card)
            settle()
        if n < LINKS:
            phone.set_hidden(True)
            settle()
            rounds.make_round(context)
            phone.set_hidden(False)
            settle()
    phone.set_hidden(True)
    settle()
    phone.page.goto("about:blank")
    rounds.make_round(context)


def opening_times(context, phone, slowdown):
    phone.context.set_offline(True)
    times = []
    for _ in range(OPENINGS):
        page = phone.context.new_page()
        page.add_init_script(_NOTE_FIRST_CARD)
        throttle = {"rate": slowdown}
        phone.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", throttle)
        page.goto(setup.app_url(context))
        times.append(page.evaluate("window.shownAt"))
        page.close()
    return statistics.median(times), max(times)


def describe_letter(context):
    device = devices.paired(context.store)[0]
    fresh = replace(device, holds=[])
    started = time.process_time()
    envelope = outgoing.seal_for(context, fresh)
    spent = time.process_time() - started
    letter = unseal(Channel(device.root), Slot.TO_PHONE, envelope)[1]
    sent = Counter(
        n.split("/")[0] for n, s in letter["enclosures"].items() if s in letter["enclosed"]
    )
    print(
        f"A letter to a phone that holds nothing: {len(letter['digest']['cards'])} cards, "
        f"{len(letter['threads'])} threads, {sent['picture']} pictures, {sent['text']} texts; "
        f"{len(letter['enclosures']) - sent.total()} left for later. "
        f"It fills {bulk(letter) / len(envelope):.0%} of its envelope, for {spent:.2f} s of CPU."
    )


def run(playwright, folder, options):
    reader, end = READERS["sport"], archive.end_of(options.day)
    days, feeds = range(options.day, options.day + 1), archive.feeds(("en",), options.feeds)
    with (
        RunningRelay(folder / "relay") as relay,
        tapped(relay.port) as (tap, traffic),
        Replay(folder / "laptop", reader, days, feeds) as replay,
    ):
        save_setting(replay.home.settings_file, "phone", "lan_port", free_port())
        with_noisy_pictures(replay.newsstand)
        pass_through(replay.newsstand, tap, relay.url)
        with (
            open_context(replay.home) as context,
            handset(playwright, folder / "phone", setup.authority(context)) as phone,
        ):
            setup.use_relay(context, tap, relay.secret)
            pair(context, phone)
            phone.page.goto("about:blank")
            traffic.clear()
            replay.live(options.day, polls=0)
            for left in reversed(range(options.sittings)):
                replay.refresh_at(end - 3 * left * HOUR)
                if not left:
                    describe_letter(context)
                sit(context, phone)
            total = sum(map(len, traffic)) / 1e6
            print(f"{options.sittings} sittings: {total:.1f} MB to and from the phone")
            phone.page.goto(setup.app_url(context))
            for slowdown in (1, SLOWDOWN):
                median, worst = opening_times(context, phone, slowdown)
                print(
                    f"Opening, CPU slowed {slowdown}x: median {median:.0f} ms, worst {worst:.0f} ms"
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--day", type=int, default=3)
    parser.add_argument("--feeds", type=int, default=60)
    parser.add_argument("--sittings", type=int, default=5)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        run(playwright, Path(folder), parser.parse_args())


if __name__ == "__main__":
    main()
