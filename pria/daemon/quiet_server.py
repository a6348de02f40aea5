"""uvicorn without its ten wake-ups a second, which a laptop's battery would notice."""

import asyncio
from collections.abc import Callable
from types import FrameType

import uvicorn


class QuietServer(uvicorn.Server):
    _wake: Callable[[], object] | None = None

    def stop(self) -> None:
        """Safe to call from any thread."""
        self.should_exit = True
        if wake := self._wake:
            wake()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self.stop()

    async def main_loop(self) -> None:
        loop, stopping = asyncio.get_running_loop(), asyncio.Event()
        self._wake = lambda: loop.call_soon_threadsafe(stopping.set)
        if not self.should_exit:
            await stopping.wait()
        self._wake = None
