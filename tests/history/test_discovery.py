import errno
from pathlib import Path

import pytest

from pria.history.discovery import explain, find_profiles

SUPPORT = "Library/Application Support"
DATABASES = {
    "linux": """
        xdg/google-chrome/Default/History; xdg/google-chrome/Profile 2/History;
        xdg/chromium/Default/History; xdg/microsoft-edge/Default/History;
        xdg/BraveSoftware/Brave-Browser/Default/History; xdg/vivaldi/Default/History;
        xdg/opera/History; .mozilla/firefox/a.default/places.sqlite;
        xdg/mozilla/firefox-esr/b/places.sqlite; .librewolf/c/places.sqlite;
        xdg/librewolf/librewolf/d/places.sqlite; .zen/e/places.sqlite; xdg/zen/f/places.sqlite;
        .var/app/com.google.Chrome/config/google-chrome/Default/History;
        .var/app/org.mozilla.firefox/.mozilla/firefox/g/places.sqlite;
        snap/brave/current/.config/BraveSoftware/Brave-Browser/Default/History;
        snap/opera/current/.config/opera/Default/History; xdg/opera-gx/Default/History;
        snap/vivaldi/current/.config/vivaldi/Default/History;
        snap/chromium/common/chromium/Default/History;
        snap/firefox/common/.mozilla/firefox/h/places.sqlite""",
    "darwin": f"""
        {SUPPORT}/Google/Chrome/Default/History; {SUPPORT}/Chromium/Default/History;
        {SUPPORT}/Microsoft Edge/Default/History; {SUPPORT}/Vivaldi/Default/History;
        {SUPPORT}/BraveSoftware/Brave-Browser/Default/History;
        {SUPPORT}/com.operasoftware.Opera/Default/History; {SUPPORT}/Arc/User Data/Default/History;
        {SUPPORT}/Firefox/Profiles/a/places.sqlite; {SUPPORT}/LibreWolf/Profiles/b/places.sqlite;
        {SUPPORT}/com.operasoftware.OperaGX/History;
        {SUPPORT}/zen/Profiles/c/places.sqlite; Library/Safari/History.db;
        Library/Containers/com.apple.Safari/Data/Library/Safari/Profiles/AB/History.db""",
    "win32": """
        L/Google/Chrome/User Data/Default/History; L/Chromium/User Data/Default/History;
        L/Microsoft/Edge/User Data/Profile 1/History; L/Vivaldi/User Data/Default/History;
        L/BraveSoftware/Brave-Browser/User Data/Default/History;
        R/Opera Software/Opera Stable/History; R/Opera Software/Opera GX Stable/History;
        L/Packages/Mozilla.Firefox_n8/LocalCache/Roaming/Mozilla/Firefox/Profiles/d/places.sqlite;
        L/Packages/TheBrowserCompany.Arc_x1/LocalCache/Local/Arc/User Data/Default/History;
        R/Mozilla/Firefox/Profiles/a/places.sqlite; R/librewolf/Profiles/b/places.sqlite;
        R/zen/Profiles/c/places.sqlite""",
}


def install(home, system):
    paths = {home / path.strip() for path in DATABASES[system].split(";")}
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        (path.parent / "Local State").touch()
    folders = {"HOME": "", "USERPROFILE": "", "XDG_CONFIG_HOME": "xdg"}
    folders |= {"LOCALAPPDATA": "L", "APPDATA": "R"}
    return paths, {name: str(home / folder) for name, folder in folders.items()}


@pytest.mark.parametrize("system", DATABASES)
def test_every_profile_of_every_browser_is_found(tmp_path, system):
    paths, environment = install(tmp_path, system)
    profiles = find_profiles(system, environment)
    assert sorted(profile.path for profile in profiles) == sorted(paths)
    assert not any(profile.problem for profile in profiles)


@pytest.mark.posix
def test_a_snap_is_one_browser_through_its_upgrades(tmp_path):
    for revision in ("41", "42"):
        (profile := tmp_path / f"snap/vivaldi/{revision}/.config/vivaldi/Default").mkdir(
            parents=True
        )
        (profile / "History").touch()
    (tmp_path / "snap/vivaldi/current").symlink_to("42")
    (found,) = find_profiles("linux", {"HOME": str(tmp_path)})
    assert found.path == tmp_path / "snap/vivaldi/current/.config/vivaldi/Default/History"


def test_a_folder_that_macos_denies_is_reported_with_the_setting(tmp_path, monkeypatch):
    paths, environment = install(tmp_path, "darwin")
    iterdir = Path.iterdir

    def deny_safari(folder):
        if folder == tmp_path / "Library/Safari":
            raise PermissionError(errno.EPERM, "Operation not permitted")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", deny_safari)
    profiles = find_profiles("darwin", environment)
    (denied,) = [profile for profile in profiles if profile.problem]
    assert (denied.name, len(profiles)) == ("Safari", len(paths))
    assert "Full Disk Access" in denied.problem
    assert "Full Disk Access" not in explain(PermissionError(errno.EACCES, "Denied"), "linux")
