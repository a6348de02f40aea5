"""What may be keeping phones from their news. `pria status` asks, so this imports little."""

import sys
from collections.abc import Iterator

from pria.assistant.context import Context
from pria.clock import DAY
from pria.store import devices, invitations

_LOCAL_NETWORK = (
    "No phone has reached this laptop over Wi-Fi lately. If one should have, macOS may be blocking "
    "PrIA: in System Settings, open Privacy & Security, then Local Network, and allow Python or "
    "your terminal."
)


def phone_advice(context: Context) -> Iterator[str]:
    if relay_error := devices.RELAY_ERROR.get(context.store):
        yield relay_error
    for device in devices.paired(context.store):
        if device.push_url and not device.takes_pushes:
            yield (
                f"The push service no longer takes notifications for {device.name}. "
                "Open PrIA on it, and check Morning notification under Phone."
            )
    if devices.paired(context.store) or invitations.everything(context.store):
        yield from local_network_advice(context)


def local_network_advice(context: Context) -> list[str]:
    """macOS drops the traffic without an error, so silence is the only sign."""
    heard = (device.heard_directly_at or 0 for device in devices.paired(context.store))
    is_silent = context.now() - max(heard, default=0) > DAY
    uses_wifi = not context.settings.phone.public_url.strip()
    return [_LOCAL_NETWORK] if is_silent and uses_wifi and sys.platform == "darwin" else []
