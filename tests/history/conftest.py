import pytest

from pria.assistant.history.deleting import questions
from pria.assistant.history.scanning import scan_browsers
from pria.clock import DAY
from tests.support.browsers import WRITERS, Visit, follow

SUBJECTS = {"comets", "tides", "bees", "kilns", "maps", "owls"}


def read_widely(browser):
    for day, subject in enumerate(sorted(SUBJECTS), 1):
        browser.read(subject, days_ago=day, site=f"{subject}.example")
    browser.scan()


def asked(context):
    return {question["cause"]: question["pages"] for question in questions(context)}


class Browser:
    """A followed database whose visits a test edits as a list."""

    def __init__(self, family, path, context):
        self.path, self.visits, self.synced = path, [], []
        self._write, self._context = WRITERS[family], context

    def read(self, subject, days_ago=1.0, site="news.example.org", **details):
        at = self._context.now() - days_ago * DAY
        url = f"https://{site}/articles/{subject}"
        self.visits.append(Visit(url, f"What we now know about {subject}", at, **details))
        return self.visits[-1]

    def delete(self, *fragments):
        self.visits = [v for v in self.visits if not any(part in v.url for part in fragments)]

    def save(self):
        self._write(self.path, self.visits, *([self.synced] if self.synced else []))

    def scan(self, budget=None):
        self.save()
        report = scan_browsers(self._context, budget)
        assert not report.problems
        return report


@pytest.fixture
def make_browsers(home, context, tmp_path):
    def make(*families):
        browsers = [Browser(f, tmp_path / str(n) / "db", context) for n, f in enumerate(families)]
        follow(home, *(browser.path for browser in browsers))
        for browser in browsers:
            browser.save()
        return browsers

    return make


@pytest.fixture
def browser(make_browsers):
    return make_browsers("chromium")[0]


@pytest.fixture(params=WRITERS)
def any_browser(request, make_browsers):
    return make_browsers(request.param)[0]


@pytest.fixture
def stored(context):
    """The last segment of the address of each page that is in use, or with `hidden`, held."""

    def subjects(hidden=False):
        urls = context.store.column("SELECT url FROM pages WHERE hidden = ?", [hidden])
        return {url.rpartition("/")[2] for url in urls}

    return subjects
