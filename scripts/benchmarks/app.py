"""How soon the app shows the edition, and a press, in Chromium.

    PRIA_EXTRAS=dev scripts/run python -m scripts.benchmarks.app

It runs on the last of the real days. The speed benchmark measures the same on its larger homes.
"""

import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.real_days import archive
from scripts.benchmarks.real_days.readers import READERS
from scripts.benchmarks.real_days.replay import Replay
from tests.support.chromium import chromium
from tests.support.daemon import running_daemon

RUNS = 9

# `shown(selector)` gives the page's clock once a match has been painted.
_STOPWATCH = """
    window.shown = (selector) => new Promise((resolve) => {
        const painted = () => setTimeout(() => resolve(performance.now()));
        new MutationObserver((_, observer) => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            requestAnimationFrame(painted);
        }).observe(document, { childList: true, subtree: true });
    });
    window.timed = async (press, selector) => {
        const [start, end] = [performance.now(), shown(selector)];
        document.querySelector(press).click();
        return (await end) - start;
    };
    window.firstCard = shown(".card");
"""
_TIMED = "([press, selector]) => timed(press, selector)"


def measure_app(daemon):
    times = {}
    with chromium() as browser:
        context = browser.new_context(viewport={"width": 1280, "height": 860})
        context.add_init_script(_STOPWATCH)
        page = context.new_page()
        page.goto(daemon.sign_in_url())
        page.evaluate("firstCard")
        for run in range(RUNS):
            for name, milliseconds in _visit(page, daemon, run).items():
                times.setdefault(name, []).append(milliseconds)
    for name, all_runs in times.items():
        print(f"the app, {name}: {statistics.median(all_runs):.0f} ms (worst {max(all_runs):.0f})")


def _visit(page, daemon, run):
    daemon.wait_until_idle()
    page.evaluate("sessionStorage.clear()")
    page.goto("about:blank")
    page.goto(daemon.url)
    times = {"from a bookmark to the edition, signing in": page.evaluate("firstCard")}
    page.evaluate(_TIMED, ["a[href='#/saved']", ".view-saved .stories > *"])
    times["from another view to the edition"] = page.evaluate(_TIMED, ["nav a", ".card.lead"])
    story = page.locator(".picks .card").nth(run).get_attribute("data-id")
    like = f"[data-focus='like-{story}']"
    times["from a like to its mark"] = page.evaluate(_TIMED, [like, f"{like}[aria-pressed=true]"])
    return times


def main():
    reader, day = READERS["politics"], archive.DAYS[-1]
    with TemporaryDirectory() as folder, Replay(Path(folder), reader, [day]) as replay:
        replay.live(day)
        with running_daemon(replay.home) as daemon:
            measure_app(daemon)


if __name__ == "__main__":
    main()
