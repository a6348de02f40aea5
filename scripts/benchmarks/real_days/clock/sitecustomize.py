"""Moves the clock of any Python that starts with this folder on its path."""

import os
import time

_real_time, _offset = time.time, float(os.environ["REAL_DAYS_CLOCK_OFFSET"])
time.time = lambda: _real_time() + _offset
