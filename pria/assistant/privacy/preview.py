"""What each destructive control would take away, for an interface to show first."""

from typing import Literal

from pria.assistant.context import Context
from pria.assistant.history import deleting
from pria.assistant.privacy import erasing, forgetting
from pria.errors import InputError
from pria.model.losses import Loss

Action = Literal["forget", "exclude", "held", "import", "erase", "erase_everything"]


def loss_from(context: Context, action: Action, target: str) -> Loss:
    match action:
        case "forget":
            return forgetting.forget(context, target, dry_run=True)
        case "exclude":
            return forgetting.exclude(context, [target], dry_run=True)
        case "held":
            return deleting.erase_held(context, target or None, dry_run=True)
        case "erase":
            return erasing.erase(context, "reading", dry_run=True)
        case "erase_everything":
            return erasing.erase(context, "everything", dry_run=True)
        case "import":
            # Its readers are too large for the daemon to keep loaded.
            from pria.assistant.history.importing import loss_on_undoing

            if not (target.isdecimal() and len(target) < 19):
                raise InputError("The target must be an import's id.")
            return loss_on_undoing(context, int(target))
