"""Write the extension out for each browser. They differ only in a few lines of the manifest."""

import json
import zipfile
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from pria import __version__
from pria.assistant.context import Context
from pria.assistant.extension.connections import public_key
from pria.files import write_private

_ICON = "icon-192.png"
_CHROME: dict[str, object] = {
    "background": {"service_worker": "background.js", "type": "module"},
    "minimum_chrome_version": "116",
}
_FIREFOX: dict[str, object] = {
    "background": {"scripts": ["background.js"], "type": "module"},
    "browser_specific_settings": {
        "gecko": {"id": "{7c1d5a52-8f0e-4b63-9d4a-70726961e001}", "strict_min_version": "128.0"}
    },
}


class Packages(NamedTuple):
    chrome: Path
    firefox: Path


def write_packages(context: Context, folder: Path | None = None) -> Packages:
    """They hold no secret, but answer only to this PrIA."""
    folder = (folder or context.home.data_dir.parent / "extension").expanduser().absolute()
    packages = Packages(folder / "pria-chrome", folder / "pria-firefox.xpi")
    key = public_key(context)
    for name, content in _contents(key, _CHROME).items():
        write_private(packages.chrome / name, content)
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in _contents(key, _FIREFOX).items():
            zipped.writestr(name, content)
    write_private(packages.firefox, archive.getvalue())
    return packages


def _contents(key: str, particulars: dict[str, object]) -> dict[str, bytes]:
    contents = {file.name: file.read_bytes() for file in (files("pria") / "extension").iterdir()}
    manifest = json.loads(contents["manifest.json"]) | particulars | {"version": __version__}
    return contents | {
        "manifest.json": json.dumps(manifest, indent=2).encode(),
        "home.json": json.dumps({"key": key}).encode(),
        _ICON: (files("pria") / "app" / "icons" / _ICON).read_bytes(),
    }
