import pytest

from pria.assistant.changes import catch_up
from pria.assistant.edition import browsing
from pria.assistant.edition.lookup import feed_id_of
from pria.assistant.privacy.forgetting import forget
from pria.clock import DAY
from pria.errors import NotFoundError
from tests.support.daemon import running_daemon
from tests.support.editions import EVENTS, act, card_about, cover, events, ids
from tests.support.world import NEWS, subjects

_INDEX = "SELECT block FROM article_words_data"


def test_all_the_news_comes_by_weight_a_page_at_a_time_seen_cards_too(day):
    act(day, type="done")
    whole = browsing.news(day)
    assert whole["total"] == len(whole["cards"]) == 16 + len(EVENTS)
    assert events(whole["cards"][:7]) == list(range(7)) and whole["cards"][0]["seen"]
    page = browsing.news(day, limit=5, offset=5)
    assert page == {"cards": whole["cards"][5:10], "total": whole["total"]}


def test_news_is_browsed_by_subject_and_by_feed(day):
    day.store.run("UPDATE feeds SET subject = 'World' WHERE title IN ('paper6', 'paper7')")
    own, world = browsing.subjects(day)
    assert (own["name"], world["name"], world["stories"]) == ("Your feeds", "World", 2)
    assert events(browsing.news(day, subject="world")["cards"]) == [0, 1]
    posts = browsing.news(day, feed_id=feed_id_of(day, "paper5"))["cards"]
    assert [card["source"] for card in posts] == ["paper5"] * 3
    with pytest.raises(NotFoundError, match="World"):
        browsing.news(day, subject="Knitting")


@pytest.mark.parametrize("text", ["Roger Federer", "basel FAREWELLS", '"exhibition" (match) *'])
def test_a_search_finds_a_story_by_its_words(reader, text):
    assert [card["title"] for card in browsing.news(reader, text)["cards"]] == NEWS["tennis"][:1]


@pytest.mark.parametrize("text", ["zebra", "federer NOT zebra", '"', "*", "a\0b", "title:"])
def test_a_search_stays_text(reader, text):
    assert not any("Federer" in card["title"] for card in browsing.news(reader, text)["cards"])


def test_a_search_follows_an_edited_headline(context, desk):
    url = desk.post("Hikers missing on Mount Rainier", outlet="wire")
    catch_up(context)
    desk.post("Hikers rescued from Mount Rainier", outlet="wire", url=url)
    catch_up(context)
    assert [browsing.news(context, word)["total"] for word in ("missing", "rescue")] == [0, 1]


def test_promise_5_a_forgotten_articles_words_leave_the_index(day, desk):
    url = desk.post("Xylophonist quits the orchestra")
    catch_up(day)

    def is_indexed():
        return any(b"ylophonist" in block for block in day.store.column(_INDEX))

    assert is_indexed()
    forget(day, url)
    assert not is_indexed()


def test_a_word_is_found_inside_a_chinese_headline(context, desk):
    desk.stories("新一代芯片将于明年量产", "Chip makers report record sales")
    assert [card["title"] for card in browsing.news(context, "芯片")["cards"]] == [
        "新一代芯片将于明年量产"
    ]


def test_a_thread_has_a_timeline_by_day_and_two_cards_at_most(context, desk, clock):
    for headline in EVENTS[:4]:
        clock.advance(DAY / 2)
        cover(desk, headline, outlets=3)
        catch_up(context)
    for table in ("stories", "story_facts"):
        context.store.run(f"UPDATE {table} SET thread_id = 1")
    card = card_about(context, "Okafor")
    timeline = browsing.timeline(context, int(card["id"]))
    days = [day["day"] for day in timeline["days"]]
    assert days == sorted(set(days), reverse=True) and len(days) > 1
    assert sum(len(day["cards"]) for day in timeline["days"]) == card["thread"]["stories"] == 4
    assert [each["section"] for each in act(context, type="renew")] == ["top", "picks"]
    assert act(context, type="done") == []


def test_a_followed_feed_in_another_language_has_its_timeline(context, desk):
    for headline in (
        "Die Bundesregierung beschließt eine neue Steuer auf große Erbschaften",
        "Schwere Unwetter legen den Bahnverkehr im Süden des Landes lahm",
    ):
        desk.post(headline, outlet="zeitung")
    catch_up(context)
    for table in ("stories", "story_facts"):
        context.store.run(f"UPDATE {table} SET thread_id = 1")
    card, *_ = act(context, type="follow", kind="feed", value=feed_id_of(context, "zeitung"))
    timeline = browsing.timeline(context, int(card["id"]))
    assert sum(len(day["cards"]) for day in timeline["days"]) == card["thread"]["stories"] == 2


@pytest.mark.slow
def test_every_route_of_the_edition_answers(day, home):
    with running_daemon(home) as daemon:
        daemon.wait_until_idle()

        def get(path):
            return daemon.client.get(path).raise_for_status().json()

        def post(path, **body):
            return daemon.client.post(path, json=body).raise_for_status().json()

        shown = get("/digest?more=2")
        lead = shown["cards"][0]
        assert len(shown["cards"]) == shown["size"] + 2 < len(get("/digest")["cards"])
        assert post("/actions?more=0", type="seen", cards=[lead])["cards"][0]["seen"]
        assert ids(get("/earlier")) == [lead["id"]]
        post("/actions", type="follow", kind="thread", value=lead["id"])
        assert get(f"/threads/{lead['id']}")["followed"] and get("/follows")[0]["stories"] == 1
        assert get(f"/stories/{lead['id']}")["title"] == lead["title"]
        post("/actions", type="mute", kind="phrase", value="NASA")
        assert get("/mutes") == [{"kind": "phrase", "value": "NASA", "hides": 1}]
        assert subjects(post("/news", text="sponge")["cards"]) == ["baking"]
        feed = get("/news/subjects")[0]["feeds"][0]
        assert post("/news", feed=feed["id"])["total"] == feed["stories"]
        for path in ("stories", "threads", "pictures"):
            assert daemon.client.get(f"/{path}/99999").status_code == 404
