"""The child process that does the daemon's heavy work, and gives its memory back by exiting.

It reads one JSON request a line, and answers with lines of progress, then a result or an error.
"""

import json
import os
import pkgutil
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from pria.assistant.context import Context, open_context
from pria.errors import PriaError, advice_for, kind_of
from pria.home import Home
from pria.process_settings import spare_cpu

JOBS = {
    "scan": "pria.assistant.refresh:follow_browsers",
    "refresh": "pria.assistant.refresh:refresh_on_schedule",
    "look_for_news": "pria.assistant.refresh:refresh_wholly",
    "catch_up": "pria.assistant.changes:catch_up",
    "follow_change": "pria.assistant.changes:follow_change",
    "import": "pria.daemon.worker:import_file",
    "interests": "pria.assistant.profile.interest_map:map_interests",
    "graphml": "pria.assistant.profile.interest_map:export_graphml",
    "export": "pria.assistant.privacy.export:export_json",
    "ask": "pria.assistant.recall.ask:ask",
    "text": "pria.assistant.recall.fetching:fetch_text",
    "keep": "pria.assistant.recall.fetching:keep_offline",
    "visit": "pria.assistant.extension.reports:note_visit",
    "search": "pria.assistant.recall.search:search",
}

_WINDOWS_BELOW_NORMAL = 0x4000


def import_file(context: Context, path: str) -> object:
    from pria.assistant.history.importing import import_paths

    return import_paths(context, [Path(path)])


def serve(send: Callable[[dict[str, Any]], None]) -> None:
    for line in sys.stdin:
        try:
            send({"result": _run(json.loads(line), send)})
        except Exception as error:
            if not isinstance(error, PriaError | OSError):
                traceback.print_tb(error.__traceback__)
            send({"error": advice_for(error), "kind": kind_of(error)})


def _run(request: dict[str, Any], send: Callable[[dict[str, Any]], None]) -> Any:
    def now() -> float:
        return time.time() + float(request["clock_offset"])

    def progress(step: str, done: int, total: int) -> None:
        send({"progress": {"step": step, "done": done, "total": total}})

    with open_context(Home.of_user(), now, progress) as context:
        return pkgutil.resolve_name(JOBS[request["job"]])(context, **request["arguments"])


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        kernel.SetPriorityClass(ctypes.c_void_p(-1), _WINDOWS_BELOW_NORMAL)
    else:
        os.nice(10)


if __name__ == "__main__":
    spare_cpu()
    _lower_priority()
    parent = sys.stdout
    # A broken pipe (EINVAL on Windows) means that the daemon is gone, and nobody is left to tell.
    with redirect_stdout(sys.stderr), suppress(OSError):
        serve(lambda message: print(json.dumps(message), file=parent, flush=True))
    os._exit(0)  # Python would try the broken pipe once more on its way out.
