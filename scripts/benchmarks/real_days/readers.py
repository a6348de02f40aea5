"""Readers of one subject each. An article's subject is the section or site that carried it."""

import html
import random
import re
from typing import NamedTuple

from pria.clock import DAY, HOUR
from scripts.benchmarks.real_days import archive
from tests.support.browsers import Visit

READS_A_DAY = 30


class Reader(NamedTuple):
    addresses: str
    """A pattern that the addresses of the reader's subject match."""
    languages: tuple[str, ...] = ("en",)

    def visits(self, day):
        """To some of that day's articles on the subject, each within hours of its appearing."""
        chance, end = random.Random(day), archive.end_of(day)
        feeds = {feed.url for feed in archive.feeds(self.languages[:1])}
        on_subject = {
            each.link: each
            for each in archive.items()
            if end - DAY < each.at <= end and each.feed in feeds and self.reads(each.link)
        }
        return [
            Visit(
                each.link,
                html.unescape(each.title),
                min(each.at + chance.uniform(0, 6 * HOUR), end),
                chance.uniform(40, 300),
            )
            for each in chance.sample(list(on_subject.values()), min(READS_A_DAY, len(on_subject)))
        ]

    def reads(self, url):
        return bool(re.search(self.addresses, url))


READERS = {
    "sport": Reader(r"/(sports?|football)/"),
    "technology": Reader(
        r"arstechnica|theverge|phoronix|hackaday|neowin|securityweek|computerworld|linuxtoday"
        r"|thehackernews|securityaffairs|simonwillison|/technology/"
    ),
    "science": Reader(r"phys\.org|sciencedaily|sciencenews|nautil\.us|/(science|sciencetech)/"),
    "politics": Reader(r"politico\.com|thehill\.com/homenews|/politics/"),
    "business": Reader(r"/(business|money|markets|economy)/"),
    "games": Reader(r"kotaku|eurogamer|pcgamer|gamespot|polygon\.com|gamingonlinux|keengamer"),
    "culture": Reader(r"/(film|music|books|culture|tv-and-radio|artanddesign|arts|movies)/"),
    "german": Reader(r"spiegel\.de/(sport|wissenschaft)/", ("de", "en")),
    "newcomer": Reader(r"^$"),
}
