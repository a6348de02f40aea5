"""A small reader and a small day's news, both model-written, for tests of the whole path."""

import re
import time

from pria.clock import HOUR
from tests.support.browsers import Visit, follow, write_chromium
from tests.support.web import item, rss

READING = {
    "tennis": [
        "Roger Federer wins a five-set tennis thriller at Wimbledon",
        "Why Federer's backhand changed modern tennis for good",
        "Serena Williams reaches another Grand Slam tennis final",
        "How grass courts shape the serve and volley game",
        "Rafael Nadal withdraws from the French Open with an injury",
    ],
    "space": [
        "NASA telescope finds water vapour on a distant planet",
        "Astronomers map the black hole at the heart of the galaxy",
        "What the Mars rover learnt from a year of drilling rocks",
        "A new rocket will carry astronauts back to the Moon",
        "Comet seen by NASA probe is older than the solar system",
    ],
    "baking": [
        "The science of a perfect sourdough bread crust",
        "Why your cake sinks in the middle and how to stop it",
        "French bakers explain the secret of flaky croissants",
        "Which flour makes the best homemade pizza dough",
    ],
}
NEWS = {
    "money": [
        "Central bank raises interest rates to curb inflation",
        "Mortgage lenders cut fees as the housing market cools",
        "Shares tumble after weak quarterly profit at big banks",
        "Pension funds move their savings out of government bonds",
    ],
    "tennis": [
        "Federer announces a farewell exhibition match in Basel",
        "Teenage qualifier stuns the top seed at the Australian Open",
        "Tennis umpires give way to electronic line calling",
        "Doubles champions defend their Wimbledon title",
    ],
    "space": [
        "NASA delays its mission to the icy moons of Jupiter",
        "Radio telescope picks up bursts from a faraway galaxy",
        "Space station crew returns to Earth after six months in orbit",
        "Asteroid samples hold clues to how planets formed",
    ],
    "baking": [
        "Village bakery wins a prize for its rye loaf",
        "Five pastry recipes to try in the oven this weekend",
        "Butter or oil: which gives a moister sponge cake",
        "Home cooks rediscover slow-rising yeast buns",
    ],
}
SUBJECT_OF = {title: subject for subject, titles in NEWS.items() for title in titles}


def address(site, title):
    return f"https://{site}/news/{re.sub(r'[^a-z0-9]+', '-', title.lower())}"


def read(title, site, hours_ago=1):
    return Visit(address(site, title), title, round(time.time() - hours_ago * HOUR), dwell=120)


def reading(*subjects):
    """Each subject is read on a site of its own, such as tennis-weekly.com."""
    return [
        read(title, f"{subject}-weekly.com", hours_ago=2 + n * 5 + len(subject))
        for subject in subjects
        for n, title in enumerate(READING[subject])
    ]


class World:
    """A browser and two feeds that the test's home follows."""

    def __init__(self, home, web, folder):
        self.home, self.web, self.history = home, web, folder / "History"
        self.browse([])
        follow(home, self.history)
        self.headlines = list(SUBJECT_OF)
        self.feeds = [self._publish("Herald", 0), self._publish("Courier", 1)]

    def browse(self, visits):
        self.visits = list(visits)
        write_chromium(self.history, self.visits)

    def subscribe(self, context):
        from pria.assistant.news.feeds import add_feeds

        add_feeds(context, self.feeds)

    def _publish(self, name, parity):
        site, published = f"daily-{name.lower()}.com", time.time() - HOUR

        def feed(request):
            titles = self.headlines[parity::2]
            items = [item(title, address(site, title), published=published) for title in titles]
            return rss(items, title=name, link=f"https://{site}/")

        return self.web.serve(f"/{name}.xml", feed)


def subjects(cards):
    return [SUBJECT_OF.get(card["title"]) for card in cards]
