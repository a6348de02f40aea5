"""Which cards have been on screen."""

from collections import defaultdict
from collections.abc import Iterable

from pria.model.marks import Sighting
from pria.store.database import LISTED, Store, as_list


def add(store: Store, sightings: Iterable[Sighting]) -> None:
    """A story that PrIA does not know is passed over."""
    store.run_many(
        "INSERT OR IGNORE INTO seen SELECT id, ?2, ?3, ?4 FROM stories WHERE id = ?1", sightings
    )


def of_stories(store: Store, story_ids: Iterable[int]) -> dict[int, list[Sighting]]:
    """Each story's, oldest version first."""
    query = f"SELECT * FROM seen WHERE story_id IN {LISTED} ORDER BY version"
    found = defaultdict(list)
    for sighting in store.records(Sighting, query, [as_list(story_ids)]):
        found[sighting.story_id].append(sighting)
    return found


def latest_first(store: Store) -> dict[int, float]:
    """When each story that is still in the pool was last seen."""
    return store.pairs(
        "SELECT story_id, max(at) AS last FROM seen JOIN story_facts USING (story_id)"
        " GROUP BY story_id ORDER BY last DESC, outlets DESC"
    )


def last_at(store: Store) -> float | None:
    at: float | None = store.value("SELECT max(at) FROM seen")
    return at


def settled(store: Store) -> list[int]:
    """The pool's stories that were disliked, or were seen, opened or liked as they now stand."""
    return store.column(
        """
        WITH known AS (
            SELECT story_id, version, 0 AS disliked FROM seen UNION ALL
            SELECT id, version, verdict IS 'dislike' FROM marks WHERE opened OR verdict NOT NULL
        )
        SELECT DISTINCT story_id FROM known CROSS JOIN story_facts USING (story_id)
        WHERE disliked OR developed_at IS NULL OR known.version NOT BETWEEN 1 AND development - 1
        """
    )
