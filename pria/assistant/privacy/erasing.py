"""A fresh start: without the reading, or without anything."""

from dataclasses import replace

from pria.assistant.context import Context
from pria.assistant.privacy import removal, rules
from pria.assistant.profile.derived import withdraw_everywhere
from pria.model.losses import Loss
from pria.store import belongings, marks, overview, sources
from pria.store.backup import set_aside_stores


def erase(context: Context, extent: rules.Extent, dry_run: bool = False) -> Loss:
    """Returns what went, or would. Learning is then paused, and later goes on from here."""
    store = context.store
    with store.transaction():
        loss = _loss(context, extent)
        if dry_run:
            return loss
        rules.note_erased(context, extent)
        rules.set_paused(context, True)
        belongings.erase(store, everything=extent == "everything")
        withdraw_everywhere(context)
    for path in set_aside_stores(context.home.store_file):
        path.unlink()
    return loss


def _loss(context: Context, extent: rules.Extent) -> Loss:
    store = context.store
    loss = removal.loss_of(overview.page_count(store), marks.everything(store))
    imports = sum(source.kind == "import" for source in sources.listing(store))
    if extent == "reading":
        return replace(loss, imports=imports, saves=[])
    return replace(belongings.count_made(store, loss), imports=imports)
