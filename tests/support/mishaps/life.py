"""One laptop with two browsers, a feed and a clock that cannot be trusted."""

import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import count
from unittest.mock import patch

from pria.assistant.context import open_context
from pria.assistant.history.scanning import scan_browsers
from pria.clock import DAY
from pria.home import Home
from pria.store.database import Store
from tests.support.browsers import follow, write_chromium, write_firefox
from tests.support.mishaps.expected import TITLES, Expected, page_of, under

YEAR = 365 * DAY
CRASHES = 0.15
# No browser expires a visit younger than this.
YOUNG = 55 * DAY


class Crash(BaseException):
    pass


@dataclass(eq=False)
class Browser:
    name: str
    visits: list = field(default_factory=list)
    synced: set = field(default_factory=set)
    known: set = field(default_factory=set)
    """Those of its visits that PrIA has taken in."""
    copies: list = field(default_factory=list)


class Life:
    def __init__(self, folder, chance, web):
        self.folder, self.chance, self.web = folder, chance, web
        self.time, self.clock_error = round(time.time()) - 3 * YEAR, 0
        self.long_ago = self.time - YEAR
        self.browsers = [Browser("chromium"), Browser("firefox")]
        self.expected, self.ever_visited, self.crashes = Expected(), set(), 0
        self.backup, self.headlines = None, []
        self.home = Home.under(folder / "home")
        self.home.root.mkdir()
        follow(self.home, *(folder / browser.name for browser in self.browsers))
        self._opened = ExitStack()
        self.reopen()

    def close(self):
        self._opened.close()

    def reopen(self):
        self.close()
        opening = open_context(self.home, lambda: self.time + self.clock_error)
        self.context = self._opened.enter_context(opening)

    def do(self, command):
        """Now and then the command first dies between two statements, and is then run again."""
        if self.chance.random() < CRASHES:
            try:
                with _dying_at(self.chance.randint(1, 40)):
                    return command(self.context)
            except Crash:
                self.crashes += 1
                self.reopen()
        return command(self.context)

    def write(self):
        chromium, firefox = self.browsers
        write_chromium(self.folder / chromium.name, chromium.visits, chromium.synced)
        write_firefox(self.folder / firefox.name, firefox.visits)

    def scan(self):
        self.write()
        assert not self.do(scan_browsers).problems
        expected = self.expected
        welcome, refused = TITLES.keys() - expected.kept_out(), expected.barred | expected.erased
        for browser in [] if expected.paused else self.browsers:
            for visit in set(browser.visits) - browser.known:
                if page_of(visit) in welcome and (page_of(visit), visit.at) not in refused:
                    browser.known.add(visit)
                    expected.suppliers[page_of(visit)].add(browser.name)
                    expected.deleted.discard(page_of(visit))

    def lose(self, browser, visits, by_user, takes_back):
        """`by_user` if it looks like a deletion; `takes_back` if PrIA need not even ask."""
        expected, lost = self.expected, set(visits) & browser.known
        browser.visits = [visit for visit in browser.visits if visit not in set(visits)]
        browser.known -= lost
        left, known = set(map(page_of, browser.visits)), set(map(page_of, browser.known))
        # The last of the synced visits cannot go without looking like signing out.
        like_signing_out = lost <= browser.synced and not browser.synced & browser.known
        for visit in lost:
            page, is_young = page_of(visit), self.context.now() - visit.at < YOUNG
            if page not in known and (takes_back or page in left):
                expected.suppliers[page].discard(browser.name)
            if by_user and is_young and page not in left and not like_signing_out:
                expected.deleted.add(page)
            if by_user or self.clock_error or len(set(map(page_of, lost))) == 1:
                expected.doubted |= under(page.split("/")[2]) if browser.visits else set(TITLES)

    def remove(self, pages, with_choices):
        """The user has had these pages erased."""
        for page in pages:
            self.expected.suppliers.pop(page, None)
            if with_choices:
                self.expected.choices.pop(page, None)
        for browser in self.browsers:
            browser.known = {visit for visit in browser.known if page_of(visit) not in pages}

    def bar_the_past(self, pages):
        self.expected.barred |= {each for each in self.ever_visited if each[0] in pages}
        self.expected.barred |= {(page, self.long_ago) for page in pages}


@contextmanager
def _dying_at(statement):
    counter, run = count(1), Store.run

    def run_or_die(*arguments):
        if next(counter) >= statement:
            raise Crash
        return run(*arguments)

    with patch.object(Store, "run", run_or_die):
        yield
