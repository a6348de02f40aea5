"""A command that looks through the reading cannot wait for the daemon's hourly scan."""

from pria.assistant import timetable
from pria.assistant.context import Context
from pria.assistant.locks import daemon_is_running, work_is_in_hand


def bring_scan_forward(context: Context) -> None:
    home = context.home
    if timetable.may_lack_visits(context) and not work_is_in_hand(home) and daemon_is_running(home):
        from pria.assistant.refresh import follow_browsers

        follow_browsers(context)
