"""What happens in the browsers."""

from pria.clock import DAY
from tests.support.browsers import Visit
from tests.support.mishaps.expected import SITES, TITLES, page_of

# A page that is opened on more days than this may be dropped as a routine.
MOST_VISITS = 3


def browse(life):
    chance = life.chance
    for page in chance.sample(sorted(TITLES), chance.randint(1, 4)):
        if sum(url == page for url, _ in life.ever_visited) >= MOST_VISITS:
            continue
        life.time += 600
        browser = chance.choice(life.browsers)
        padding = f"?utm_campaign={'x' * 250}" if chance.random() < 0.2 else ""
        visit = Visit(page + padding, TITLES[page], life.time, dwell=120)
        life.ever_visited.add((page, visit.at))
        if life.expected.paused:
            life.expected.barred.add((page, visit.at))
        for each in life.browsers if chance.random() < 0.2 else [browser]:
            each.visits.append(visit)
        if chance.random() < 0.25:
            life.browsers[0].synced.add(visit)
    life.time += 600
    for browser in life.browsers:
        browser.visits.append(Visit("https://mail.google.com/mail/u/0/", "Inbox", life.time))


def weeks_pass(life):
    life.time += life.chance.randint(10, 50) * DAY
    chromium, firefox = life.browsers
    old = [v for v in chromium.visits if life.time - v.at > 90 * DAY]
    life.lose(chromium, old, by_user=False, takes_back=False)
    long = [v for v in firefox.visits if life.time - v.at > 60 * DAY and len(v.url) > 255]
    life.lose(firefox, long, by_user=False, takes_back=False)


def delete_a_page(life):
    if (browser := life.chance.choice(life.browsers)).visits:
        page = page_of(life.chance.choice(browser.visits))
        _delete(life, browser, lambda visit: page_of(visit) == page)


def delete_a_site(life):
    site = life.chance.choice(SITES)
    _delete(life, life.chance.choice(life.browsers), lambda visit: site in visit.url)


def clear_the_last_hours(life):
    _delete(life, life.chance.choice(life.browsers), lambda visit: life.time - visit.at < DAY / 4)


def clear_a_browser(life):
    browser = life.chance.choice(life.browsers)
    life.lose(browser, browser.visits, by_user=True, takes_back=False)


def sign_out_of_sync(life):
    chromium = life.browsers[0]
    life.lose(chromium, chromium.synced, by_user=False, takes_back=False)


def copy_a_history(life):
    browser = life.chance.choice(life.browsers)
    browser.copies.append(list(browser.visits))


def put_back_a_copy(life):
    """It may be older than the present file, or newer."""
    if (browser := life.chance.choice(life.browsers)).copies:
        copy = life.chance.choice(browser.copies)
        browser.copies.append(present := list(browser.visits))
        returning = [visit for visit in copy if visit not in present]
        browser.visits += returning
        life.lose(browser, set(present) - set(copy), by_user=True, takes_back=True)
        if not set(present) & set(copy):
            life.expected.doubted |= set(TITLES)


def _delete(life, browser, matches):
    life.lose(browser, list(filter(matches, browser.visits)), by_user=True, takes_back=True)
