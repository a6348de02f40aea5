"""How each browser family lays out its history, as fragments of SQL.

`v` is the table of visits and `p` the table of pages.
"""

from dataclasses import dataclass

from pria.clock import DAY, WINDOWS_EPOCH

Columns = dict[str, set[str]]
"""The column names of each table in a database."""


@dataclass(frozen=True)
class Dialect:
    family: str
    visits: str
    pages: str
    page_id: str
    time: str
    ticks_per_second: int
    epoch: int
    """The Unix time at which the browser's clock reads zero."""
    landed: str
    retention: float
    """A visit younger than this cannot have expired. It is a little under the browser's period."""
    fleeting: str = "0"
    """True of a visit that the browser may drop by itself, while older ones remain."""
    drops_on_sign_out: bool = False
    """Whether the fleeting visits go all at once on signing out, or else one by one with age."""
    title: str = "p.title"
    description: str = "''"
    dwell: str = "NULL"
    on_origin: str = "p.url >= :origin || '/' AND p.url < :origin || '0'"


def dialect_of(columns: Columns) -> Dialect | None:
    if {"urls", "visits"} <= columns.keys():
        return _chromium(columns)
    if {"moz_places", "moz_historyvisits"} <= columns.keys():
        return _firefox(columns)
    if {"history_items", "history_visits"} <= columns.keys():
        return _SAFARI
    return None


def _chromium(columns: Columns) -> Dialect:
    # A tab can stay open unseen for days, so time in the foreground is the better measure.
    dwells = []
    if "total_foreground_duration" in columns.get("context_annotations", ()):
        dwells.append(
            "(SELECT total_foreground_duration FROM context_annotations"
            " WHERE visit_id = v.id AND total_foreground_duration > 0)"
        )
    if "visit_duration" in columns["visits"]:
        dwells.append("nullif(max(v.visit_duration, 0), 0)")
    syncs = "originator_cache_guid" in columns["visits"]
    return Dialect(
        family="Chromium",
        visits="visits",
        pages="urls",
        page_id="v.url",
        time="v.visit_time",
        ticks_per_second=1_000_000,
        epoch=WINDOWS_EPOCH,
        # The end of a redirect chain, and neither a frame (3, 4) nor a reload (8).
        landed="v.transition & 0x20000000 AND v.transition & 255 NOT IN (3, 4, 8) AND NOT p.hidden",
        retention=85 * DAY,
        # Made on another device, and synced to this one.
        fleeting="v.originator_cache_guid <> ''" if syncs else "0",
        drops_on_sign_out=True,
        dwell=f"coalesce({', '.join([*dwells, 'NULL'])}, NULL) / 1e6",
    )


def _firefox(columns: Columns) -> Dialect:
    # Viewing time is kept apart from visits, in a row begun just after the page has loaded.
    dwell = (
        "(SELECT nullif(total_view_time, 0) / 1e3 FROM moz_places_metadata"
        " WHERE place_id = v.place_id"
        " AND created_at BETWEEN v.visit_date / 1000 - 1000 AND v.visit_date / 1000 + 60000)"
    )
    has_hosts = "rev_host" in columns["moz_places"]
    return Dialect(
        family="Firefox",
        visits="moz_historyvisits",
        pages="moz_places",
        page_id="v.place_id",
        time="v.visit_date",
        ticks_per_second=1_000_000,
        epoch=0,
        # Not embedded (4), a download (7), a frame (8) or a reload (9).
        landed="v.visit_type NOT IN (4, 7, 8, 9) AND NOT p.hidden",
        # Firefox expires by size, which takes months even of heavy use. Long addresses go after
        # 60 or 90 days, by its version.
        retention=58 * DAY,
        fleeting="length(p.url) > 255",
        description="p.description" if "description" in columns["moz_places"] else "''",
        dwell=dwell if "moz_places_metadata" in columns else "NULL",
        on_origin="p.rev_host = :reversed_host" if has_hosts else Dialect.on_origin,
    )


_SAFARI = Dialect(
    family="Safari",
    visits="history_visits",
    pages="history_items",
    page_id="v.history_item",
    time="v.visit_time",
    ticks_per_second=1,
    epoch=978_307_200,
    landed="v.redirect_destination IS NULL AND v.load_successful",
    retention=350 * DAY,
    title="v.title",
)
