"""The laptop's side of the mailbox API."""

from dataclasses import dataclass, field

from pria.errors import SyncError
from pria.net.gateway import Gateway
from pria.net.reply import Reply
from pria.relay.mailboxes import Delivery, Slot, receipt_of, token_hash
from pria.sync.keys import Channel

_PURPOSE = "relay"
_ADVICE = {
    401: "refused the enrolment secret. Give it again with `pria relay use`",
    429: "asked for fewer requests. PrIA will try again",
    507: "has no room. Free some space on it",
}


@dataclass(frozen=True)
class Relay:
    url: str
    secret: str = field(repr=False)


class RelayClient:
    def __init__(self, gateway: Gateway, relay: Relay) -> None:
        self._gateway, self._relay = gateway, relay

    def check_secret(self) -> None:
        self._expect(self._send("GET", "owner"), 204)

    def set_mailbox(self, channel: Channel, closed: bool = False) -> None:
        headers = {"Token-Hash": token_hash(channel.token("relay")), "Closed": str(closed).lower()}
        self._expect(self._send("PUT", f"mailboxes/{channel.mailbox}", headers), 204)

    def delete_mailbox(self, mailbox: str) -> None:
        self._expect(self._send("DELETE", f"mailboxes/{mailbox}"), 204)

    def post(self, channel: Channel, envelope: bytes) -> None:
        self._expect(self._send("PUT", _path(channel, Slot.TO_PHONE), body=envelope), 204)

    def collect(self, channel: Channel) -> Delivery | None:
        """What the phone has left. A mailbox that the relay lacks is made now."""
        reply = self._send("GET", _path(channel, Slot.TO_LAPTOP))
        if reply.status == 401:
            self.set_mailbox(channel)
            return None
        self._expect(reply, 200, 204)
        age = reply.headers.get("age", "")
        return Delivery(reply.body, float(age) if age.isdecimal() else 0) if reply.body else None

    def acknowledge(self, channel: Channel, envelope: bytes) -> None:
        headers = {"If-Match": f'"{receipt_of(envelope)}"'}
        self._expect(self._send("DELETE", _path(channel, Slot.TO_LAPTOP), headers), 204)

    def _send(
        self,
        method: str,
        path: str,
        headers: dict[str, str] | None = None,
        body: bytes | None = None,
    ) -> Reply:
        return self._gateway.request(
            method,
            f"{self._relay.url}v1/{path}",
            purpose=_PURPOSE,
            headers={"Authorization": f"Bearer {self._relay.secret}", **(headers or {})},
            body=body,
        )

    def _expect(self, reply: Reply, *statuses: int) -> None:
        if reply.status not in statuses:
            unknown = f"answered {reply.status}. Check that `pria relay` is running there"
            raise SyncError(f"The relay {self._relay.url} {_ADVICE.get(reply.status, unknown)}.")


def _path(channel: Channel, slot: Slot) -> str:
    return f"mailboxes/{channel.mailbox}/{slot}"
