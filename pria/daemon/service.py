"""Start the daemon at login, through systemd, launchd or Task Scheduler."""

import getpass
import os
import plistlib
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import escape

from pria.errors import ServiceError
from pria.files import write_private
from pria.home import Home

Command = list[str]

_ARGUMENTS = ["-P", "-m", "pria", "up", "--as-service"]
# They decide where the store, the models and the browsers are, and the way out.
_PROXIES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")
_INHERITED = (
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_CACHE_HOME",
    *_PROXIES,
    *map(str.upper, _PROXIES),
)
_LAUNCHD_LABEL = "local.pria"


@dataclass(frozen=True)
class Service:
    """What one service manager needs: a definition file, and commands."""

    manager: str
    path: Path
    definition: bytes
    probe: Command
    start: list[Command]
    stop: list[Command]
    after_removal: list[Command] = field(default_factory=list)
    start_attempts: int = 1


def service_for(home: Home, platform: str = sys.platform) -> Service:
    if platform == "win32":
        return _task_scheduler(home)
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    if home.root:
        environment["PRIA_HOME"] = str(home.root)
    return _launchd(environment) if platform == "darwin" else _systemd(environment)


def install(service: Service) -> None:
    if _failure(service.probe):
        raise ServiceError(
            f"There is no {service.manager} for your account here; run `pria up` at login instead."
        )
    uninstall(service)
    write_private(service.path, service.definition)  # A proxy's address may hold a password.
    for attempt in range(service.start_attempts):
        time.sleep(bool(attempt))
        if not (failure := next(filter(None, map(_failure, service.start)), None)):
            return
    uninstall(service)
    raise ServiceError(f"{service.manager} would not start PrIA: {failure}")


def uninstall(service: Service) -> bool:
    if not service.path.exists():
        return False
    # Failures here only mean that there was nothing to stop.
    for command in service.stop:
        _failure(command)
    service.path.unlink()
    for command in service.after_removal:
        _failure(command)
    return True


def _failure(command: Command) -> str | None:
    """Run a command. Returns what went wrong, in one line, or None."""
    if not shutil.which(command[0]):
        return f"{command[0]} is not installed"
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return (" ".join(result.stderr.split()) or "no reason given") if result.returncode else None


def _systemd(environment: dict[str, str]) -> Service:
    def quoted(text: str) -> str:
        escapes = {"\\": "\\\\", '"': '\\"', "%": "%%", "\n": "\\n"}
        return f'"{text.translate(str.maketrans(escapes))}"'

    unit = [
        "[Unit]",
        "Description=PrIA, a private news assistant",
        "[Service]",
        f"ExecStart={quoted(sys.executable)} {' '.join(_ARGUMENTS)}",
        *(f"Environment={quoted(f'{name}={value}')}" for name, value in environment.items()),
        "Restart=on-failure",
        "RestartSec=30",
        "UMask=0077",
        "NoNewPrivileges=yes",
        "LimitCORE=0",
        "[Install]",
        "WantedBy=default.target",
    ]
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    systemctl = ["systemctl", "--user"]
    return Service(
        "systemd",
        config / "systemd" / "user" / "pria.service",
        "\n".join([*unit, ""]).encode(),
        probe=[*systemctl, "show-environment"],
        start=[[*systemctl, "daemon-reload"], [*systemctl, "enable", "--now", "pria.service"]],
        stop=[[*systemctl, "disable", "--now", "pria.service"]],
        after_removal=[[*systemctl, "daemon-reload"]],
    )


def _launchd(environment: dict[str, str]) -> Service:
    path = Path.home() / "Library" / "LaunchAgents" / f"{_LAUNCHD_LABEL}.plist"
    domain = f"gui/{os.getuid()}"
    agent = {
        "Label": _LAUNCHD_LABEL,
        "ProgramArguments": [sys.executable, *_ARGUMENTS],
        "EnvironmentVariables": environment,
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ThrottleInterval": 30,
    }
    return Service(
        "launchd",
        path,
        plistlib.dumps(agent),
        probe=["launchctl", "print", domain],
        start=[["launchctl", "bootstrap", domain, str(path)]],
        stop=[["launchctl", "bootout", f"{domain}/{_LAUNCHD_LABEL}"]],
        start_attempts=8,  # bootstrap fails for about five seconds after bootout.
    )


def _task_scheduler(home: Home) -> Service:
    user = escape(getpass.getuser())
    # A task cannot be given environment variables.
    arguments = [*_ARGUMENTS, *(["--home", str(home.root)] if home.root else [])]
    # A console with no window, which workers inherit. Some environments' pythonw opens one.
    arguments = ["--headless", sys.executable, *arguments]
    task = f"""<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>{user}</UserId></LogonTrigger></Triggers>
  <Principals><Principal id="User">
    <UserId>{user}</UserId><LogonType>InteractiveToken</LogonType>
  </Principal></Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <RestartOnFailure><Interval>PT1M</Interval><Count>10</Count></RestartOnFailure>
  </Settings>
  <Actions Context="User"><Exec>
    <Command>%SystemRoot%\\System32\\conhost.exe</Command>
    <Arguments>{escape(subprocess.list2cmdline(arguments))}</Arguments>
  </Exec></Actions>
</Task>
"""
    path, name = home.settings_file.with_name("task.xml"), ["/TN", "PrIA"]
    return Service(
        "Task Scheduler",
        path,
        task.encode("utf-16"),
        probe=["schtasks", "/Query"],
        start=[
            ["schtasks", "/Create", *name, "/XML", str(path), "/F"],
            ["schtasks", "/Run", *name],
        ],
        stop=[["schtasks", "/End", *name], ["schtasks", "/Delete", *name, "/F"]],
    )
