"""An HTTP connection that gives way when its client keeps the server waiting."""

import asyncio
from typing import Literal

from uvicorn.protocols.http.h11_impl import H11Protocol

from pria.relay import limits


class ImpatientConnection(H11Protocol):
    """Silent and trickling clients can neither stay for ever nor keep a real one out."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._moved_at = self.loop.time()
        self._watch()
        self._make_room()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        # Headers get one allowance of time, however they are dribbled.
        if self._awaited() != "request":
            self._moved_at = self.loop.time()

    def resume_writing(self) -> None:
        self._moved_at = self.loop.time()
        super().resume_writing()

    def on_response_complete(self) -> None:
        self._moved_at = self.loop.time()
        super().on_response_complete()

    def _awaited(self) -> Literal["request", "transfer"] | None:
        """What the server is waiting for from the client, if anything."""
        if self.flow.write_paused:
            return "transfer"
        if self.cycle is None or self.cycle.response_complete:
            return "request"
        return "transfer" if self.cycle.more_body and not self.flow.read_paused else None

    def _watch(self) -> None:
        self._timer = self.loop.call_later(limits.REQUEST_SECONDS / 2, self._watch)
        awaited = self._awaited()
        patience = limits.REQUEST_SECONDS if awaited == "request" else limits.UPLOAD_SECONDS
        if awaited and self.loop.time() - self._moved_at > patience:
            self._drop()

    def _make_room(self) -> None:
        # Counted apart, so that silent connections cannot push out a slow upload.
        everyone = [each for each in self.connections if isinstance(each, ImpatientConnection)]
        for awaited in ("request", "transfer"):
            waiting = [each for each in everyone if each._awaited() == awaited]
            for stalest in sorted(waiting, key=lambda each: each._moved_at)[: -limits.MAX_WAITING]:
                stalest._drop()

    def _drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()
