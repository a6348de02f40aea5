"""Looking through all the current stories, without building any."""

from collections.abc import Iterable
from typing import NamedTuple

from pria.clock import DAY, HOUR
from pria.model.browsing import FeedInPool
from pria.model.edition import Post
from pria.store.database import LISTED, Store, as_list

# What was this old when PrIA first saw it is a feed's back catalogue, and no news.
_OLD = 3 * DAY
# A feed's newest post may be this old and still surface, for the sake of monthly feeds.
_OLD_FOR_NEWEST = 35 * DAY
# Where posts have no dates, only the first few that a new feed lists are taken for news.
_UNDATED = 10
_WEIGHT = f"outlets / (1 + abs(:newest - latest) / {12.0 * HOUR})"


class Candidate(NamedTuple):
    story_id: int
    analysis_id: int
    published: float
    first_seen: float
    outlets: int
    site: str
    development: int
    is_backlog: int


def candidates(store: Store) -> list[Candidate]:
    """Every feed's first story, then every feed's second, and so on."""
    return store.records(
        Candidate,
        f"""
        WITH newest AS (SELECT feed_id, max(published) AS post FROM articles GROUP BY feed_id)
        SELECT facts.*, facts.first_seen - latest >
            iif(latest < post, {_OLD}, {_OLD_FOR_NEWEST}) AS is_backlog
        FROM story_facts AS facts JOIN articles ON articles.id = lead_id
        JOIN newest ON newest.feed_id = facts.feed_id
        WHERE facts.analysis_id NOT NULL
        ORDER BY is_backlog, position IS NULL, position,
            iif(position IS NULL, -latest, facts.feed_id)
        """,
    )


def present(store: Store, now: float) -> float:
    """The time of the latest news. Ages count from it, so that a wrong clock hides nothing."""
    newest = store.value(
        "SELECT coalesce((SELECT max(latest) FROM story_facts WHERE latest <= ?),"
        " (SELECT max(latest) FROM story_facts))",
        [now + HOUR],
    )
    return float(newest or now)


def weightiest(store: Store, newest: float, story_ids: Iterable[int] | None = None) -> list[int]:
    """By coverage and recency. With no ids, every story."""
    among = "" if story_ids is None else "WHERE story_id IN (SELECT value FROM json_each(:ids))"
    return store.column(
        f"SELECT story_id FROM story_facts {among} ORDER BY {_WEIGHT} DESC, story_id",
        {"newest": newest, "ids": as_list(story_ids or ())},
    )


def developments(store: Store, story_ids: Iterable[int], since: float = 0) -> dict[int, int]:
    """The round of each one's last development, if it has an article from after `since`."""
    return store.pairs(
        f"SELECT story_id, development FROM story_facts WHERE story_id IN {LISTED} AND latest > ?",
        [as_list(story_ids), since],
    )


def of_feeds(store: Store, feed_ids: Iterable[int]) -> list[int]:
    return store.column(
        f"SELECT DISTINCT story_id FROM articles WHERE feed_id IN {LISTED} AND story_id NOT NULL",
        [as_list(feed_ids)],
    )


def posts(store: Store, feed_id: int, newest: int | None = None) -> list[Post]:
    """Newest first. With `newest`, only that many of the feed's back catalogue."""
    return store.records(
        Post,
        f"""
        WITH posts AS (
            SELECT story_id, first_seen, coalesce(round, 1) AS round,
                row_number() OVER (ORDER BY published DESC, id) AS place,
                first_seen - published > {_OLD} OR (
                    stated IS NULL AND position >= {_UNDATED}
                    AND first_seen = min(first_seen) OVER ()
                ) AS is_backlog
            FROM articles WHERE feed_id = :feed AND story_id NOT NULL
        )
        SELECT * FROM posts WHERE :newest IS NULL OR NOT is_backlog OR place <= :newest
        ORDER BY place
        """,
        {"feed": feed_id, "newest": newest},
    )


def feeds_in_pool(store: Store) -> list[FeedInPool]:
    return store.records(
        FeedInPool,
        "SELECT *, (SELECT count(DISTINCT story_id) FROM articles WHERE feed_id = feeds.id)"
        " AS stories FROM feeds WHERE origin <> 'removed' ORDER BY title COLLATE NOCASE",
    )


def sizes(store: Store, story_ids: Iterable[int]) -> dict[int, int]:
    return store.pairs(
        f"SELECT story_id, count(*) FROM articles WHERE story_id IN {LISTED} GROUP BY story_id",
        [as_list(story_ids)],
    )


def sources(store: Store) -> list[tuple[str, str]]:
    """Each outlet's name and site. One that is known only from Google's clusters has no site."""
    rows = store.rows(
        "SELECT source, site FROM articles"
        " UNION SELECT value ->> 1, '' FROM articles, json_each(related)"
    )
    return [(str(source), str(site)) for source, site in rows]


def carried_only_by(store: Store, outlets: Iterable[tuple[str, str]]) -> int:
    """How many stories have no other outlet."""
    return int(
        store.value(
            """
            WITH named AS (SELECT value ->> 0, value ->> 1 FROM json_each(?))
            SELECT count(*) FROM (
                SELECT 1 FROM articles WHERE story_id NOT NULL GROUP BY story_id
                HAVING min((source, site) IN named AND related IS NULL)
            )
            """,
            [as_list(outlets)],
        )
    )
