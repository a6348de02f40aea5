"""Find the history database of every profile of every installed browser."""

import errno
import os
import sys
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple


class Browser(NamedTuple):
    name: str
    file: str
    linux: tuple[str, ...]
    """Below the home folder, where `.config` stands for $XDG_CONFIG_HOME."""
    macos: str
    """Below ~/Library/Application Support."""
    windows: str
    """Below %LOCALAPPDATA% or %APPDATA%."""


class Profile(NamedTuple):
    name: str
    path: Path
    problem: str | None = None


_Found = tuple[Path, str, OSError | None]


def _chromium(name: str, linux: str, macos: str, windows: str, *others: str) -> Browser:
    # A Snap's folder has its revision's number. Going by the link keeps it one browser.
    roots = (f".config/{linux}", f"snap/*/current/.config/{linux}", *others)
    return Browser(name, "History", roots if linux else (), macos, windows)


def _firefox(name: str, macos: str, windows: str, *linux: str) -> Browser:
    return Browser(name, "places.sqlite", linux, f"{macos}/Profiles", f"Roaming/{windows}/Profiles")


_BRAVE = "BraveSoftware/Brave-Browser"
_ARC = "Local/Packages/TheBrowserCompany.Arc_*/LocalCache/Local/Arc/User Data"
_STORE_FIREFOX = "Local/Packages/Mozilla.Firefox_*/LocalCache/Roaming/Mozilla/Firefox/Profiles"
BROWSERS = (
    _chromium("Chrome", "google-chrome", "Google/Chrome", "Local/Google/Chrome/User Data"),
    _chromium(
        "Chromium", "chromium", "Chromium", "Local/Chromium/User Data",
        "snap/chromium/common/chromium",
    ),
    _chromium("Edge", "microsoft-edge", "Microsoft Edge", "Local/Microsoft/Edge/User Data"),
    _chromium("Brave", _BRAVE, _BRAVE, f"Local/{_BRAVE}/User Data"),
    _chromium("Vivaldi", "vivaldi", "Vivaldi", "Local/Vivaldi/User Data"),
    _chromium("Opera", "opera", "com.operasoftware.Opera", "Roaming/Opera Software/Opera Stable"),
    _chromium(
        "Opera GX", "opera-gx", "com.operasoftware.OperaGX",
        "Roaming/Opera Software/Opera GX Stable",
    ),
    _chromium("Arc", "", "Arc/User Data", _ARC),
    _firefox(
        "Firefox", "Firefox", "Mozilla/Firefox",
        ".mozilla/firefox", ".config/mozilla/firefox*", "snap/firefox/common/.mozilla/firefox",
    ),
    Browser("Firefox", "places.sqlite", (), "", _STORE_FIREFOX),
    _firefox(
        "LibreWolf", "LibreWolf", "librewolf",
        ".librewolf", ".config/librewolf", ".config/librewolf/*",
    ),
    _firefox("Zen", "zen", "zen", ".zen", ".config/zen"),
)  # fmt: skip
_SAFARI_ROOTS = (
    "Library/Safari",
    "Library/Containers/com.apple.Safari/Data/Library/Safari/Profiles",
)


def find_profiles(
    system: str = sys.platform, environment: Mapping[str, str] = os.environ
) -> list[Profile]:
    """A folder that cannot be listed comes back as a profile with a problem."""
    found: dict[Path, Profile] = {}
    for name, file, base, pattern in _roots(system, environment):
        for path, label, error in _search(name, file, base, pattern.split("/")):
            profile = Profile(label, path, explain(error, system) if error else None)
            found.setdefault(Path(os.path.realpath(path)), profile)
    return list(found.values())


def explain(error: OSError, system: str = sys.platform) -> str:
    if system == "darwin" and error.errno == errno.EPERM:
        return (
            "macOS keeps this browser's files from PrIA. In System Settings, open Privacy & "
            f"Security, then Full Disk Access, and add your terminal and {sys.executable}."
        )
    if isinstance(error, FileNotFoundError):
        return "The file is missing. What PrIA learnt from it is kept."
    return f"{error.strerror or error}. Put that right and try again."


def _roots(system: str, environment: Mapping[str, str]) -> Iterator[tuple[str, str, Path, str]]:
    home = Path(environment.get("USERPROFILE" if system == "win32" else "HOME") or Path.home())
    bases = {
        "Local": Path(environment.get("LOCALAPPDATA") or home / "AppData/Local"),
        "Roaming": Path(environment.get("APPDATA") or home / "AppData/Roaming"),
        ".config": Path(environment.get("XDG_CONFIG_HOME") or home / ".config"),
    }
    for browser in BROWSERS:
        if system == "darwin":
            patterns = [f"Library/Application Support/{browser.macos}"] if browser.macos else []
        elif system == "win32":
            patterns = [browser.windows]
        else:
            flatpaks = (f".var/app/*/{root.replace('.config', 'config')}" for root in browser.linux)
            patterns = [*browser.linux, *flatpaks]
        for pattern in patterns:
            first, _, rest = pattern.partition("/")
            base, below = (bases[first], rest) if first in bases else (home, pattern)
            yield browser.name, browser.file, base, below
    if system == "darwin":
        for root in _SAFARI_ROOTS:
            yield "Safari", "History.db", home, root


def _search(name: str, file: str, folder: Path, parts: list[str]) -> Iterator[_Found]:
    """Walk by hand, because a glob takes a forbidden folder for an empty one."""
    try:
        if not parts:
            yield from _profiles_in(name, file, folder)
        elif "*" not in parts[0]:
            yield from _search(name, file, folder / parts[0], parts[1:])
        else:
            for child in sorted(folder.iterdir()):
                if fnmatch(child.name, parts[0]):
                    yield from _search(name, file, child, parts[1:])
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        yield folder, name, error


def _profiles_in(name: str, file: str, root: Path) -> Iterator[_Found]:
    for child in sorted(root.iterdir()):
        label = f"{name} ({child.name})"
        try:
            if child.name == file:
                yield child, name, None
            elif (child / file).is_file():
                yield child / file, label, None
        except OSError as error:
            yield child / file, label, error
