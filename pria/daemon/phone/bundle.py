"""The copy of the web app that phones get, from the laptop or from a static host."""

import hashlib
import json
from pathlib import Path

from pria.daemon.app_files import APP_DIR, security_headers
from pria.daemon.phone.linking import linked
from pria.errors import InputError
from pria.sync.addresses import origin_of

_CHARSET = b'<meta charset="utf-8">'


def phone_headers(relay_url: str | None) -> dict[str, str]:
    return security_headers([origin_of(relay_url)] if relay_url else [])


def phone_files(relay_url: str | None, beside_laptop: bool) -> dict[str, bytes]:
    """Every file by its address. `beside_laptop` says that the same host has the mailboxes."""
    paths = sorted(path for path in APP_DIR.rglob("[!.]*") if path.is_file())
    files = linked({path.relative_to(APP_DIR).as_posix(): path.read_bytes() for path in paths})
    # A static host may send no headers, so the page carries all of the policy that a page can.
    rules = phone_headers(relay_url)["Content-Security-Policy"].split("; ")
    policy = "; ".join(rule for rule in rules if not rule.startswith("frame-ancestors"))
    tags = (
        f'\n    <meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'\n    <meta name="pria-phone" content="{"laptop" if beside_laptop else "static"}">'
    )
    files["index.html"] = files["index.html"].replace(_CHARSET, _CHARSET + tags.encode())
    bundle = {
        "version": hashlib.sha256(b"".join(files.values())).hexdigest()[:16],
        "files": [name.replace("index.html", "./") for name in files if name != "sw.js"],
    }
    files["sw.js"] = f"const BUNDLE = {json.dumps(bundle)};\n".encode() + files["sw.js"]
    return files


def export(folder: Path, relay_url: str | None) -> int:
    """Write the app for a static host. Returns the number of files."""
    if not relay_url:
        raise InputError(
            "An app on a static host reaches the laptop only through a relay. "
            "Choose one first, with `pria relay use URL`."
        )
    is_earlier_export = (folder / "js" / "phone" / "phone.js").exists()
    if any(folder.glob("[!.]*")) and not is_earlier_export:
        raise InputError(f"{folder} holds other files. Give a new or empty folder.")
    files = phone_files(relay_url, beside_laptop=False)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return len(files)
