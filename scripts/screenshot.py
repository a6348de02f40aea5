"""Draw docs/images/today.png anew, from the demo's fiction.

PRIA_EXTRAS=dev scripts/run python -m scripts.screenshot
"""

from pathlib import Path

from pria.assistant.changes import catch_up
from pria.assistant.context import open_context
from pria.demo import demo_home
from tests.support.chromium import chromium
from tests.support.daemon import running_daemon

IMAGE = Path(__file__).parents[1] / "docs" / "images" / "today.png"


def main():
    with demo_home() as home:
        with open_context(home) as context:
            catch_up(context)
        with running_daemon(home) as daemon, chromium() as browser:
            daemon.wait_until_idle()
            page = browser.new_page(viewport={"width": 1280, "height": 966}, locale="en-GB")
            page.goto(daemon.sign_in_url(), wait_until="networkidle")
            page.wait_for_selector(".lead img")
            page.screenshot(path=IMAGE)


if __name__ == "__main__":
    main()
