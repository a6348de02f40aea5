"""A round of the blind test as the reader sees it, and its scores."""

from statistics import fmean

from pria.assistant.edition.mutes import Mutes
from pria.model.blind import Headline, Item, KeptRound, Ranker, Round, Scores, Tab, Totals

TABS = "AB"


def shown_round(kept: KeptRound, mutes: Mutes) -> Round:
    scores, marked = kept["scores"], kept.get("marked", [])
    tabs: list[Tab] = []
    for name, (ranker, headlines) in zip(TABS, kept["lists"], strict=True):
        items = items_of(headlines, kept, mutes)
        tabs.append(
            {
                "name": name,
                "items": items,
                "done": bool(scores) or all(item["id"] in marked for item in items),
                "ranker": ranker if scores else None,
                "scores": scores[ranker] if scores else None,
            }
        )
    return {"id": kept["id"], "revealed": bool(scores), "tabs": tabs}


def items_of(headlines: list[Headline], kept: KeptRound, mutes: Mutes) -> list[Item]:
    return [
        {
            "id": h["id"],
            "title": h["title"],
            "source": h["source"],
            "useful": h["id"] in kept["useful"],
        }
        for h in headlines
        if not (
            mutes.hides_source(h["source"], h["site"]) or mutes.hides_text(h["title"], *h["texts"])
        )
    ]


def scores_of(useful: list[bool]) -> Scores:
    from pria.ranking.metrics import average_precision, precision_at

    return {
        "precision_at_5": precision_at(useful, 5),
        "precision_at_10": precision_at(useful, 10),
        "average_precision": average_precision(useful),
    }


def totals_of(results: list[dict[Ranker, Scores]]) -> Totals | None:
    def mean(ranker: Ranker) -> Scores:
        return {name: fmean(r[ranker][name] for r in results) for name in results[0][ranker]}

    if not results:
        return None
    return {"rounds": len(results), "pria": mean("pria"), "google": mean("google")}
