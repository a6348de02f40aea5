import time


class FakeClock:
    """Starts at the real time and moves only when told."""

    def __init__(self, start=None):
        self.time = time.time() if start is None else start

    def __call__(self):
        return self.time

    def advance(self, seconds):
        self.time += seconds
