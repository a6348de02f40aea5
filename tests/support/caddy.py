"""Caddy with the shipped recipe, on loopback and with a certificate from its own authority."""

import os
import shutil
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.daemon import wait_until
from tests.support.relay import free_port

RECIPE = Path(__file__).parents[2] / "config" / "relay.Caddyfile"
_CONTAINED = "admin off\nskip_install_trust\nauto_https disable_redirects\nocsp_stapling off\n"


@contextmanager
def caddy_in_front(relay, folder):
    """Gives the relay's HTTPS address, and the file of the root that vouches for it."""
    if not shutil.which("caddy"):
        pytest.skip("needs caddy")
    url = f"https://127.0.0.1:{free_port()}"
    recipe = (
        RECIPE.read_text()
        .replace("\n{\n", f"\n{{\n{_CONTAINED}")
        .replace("\nrelay.example.org {", f"\n{url} {{\nbind 127.0.0.1\ntls internal")
        .replace("127.0.0.1:7744", f"127.0.0.1:{relay.port}")
    )
    assert _CONTAINED in recipe and url in recipe, "the recipe has changed its shape"
    (folder / "Caddyfile").write_text(recipe)
    root = folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"
    places = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))

    def is_up():
        assert process.poll() is None, "Caddy did not start"
        with suppress(OSError, httpx.TransportError):
            trust = ssl.create_default_context(cafile=root)
            return httpx.get(url, verify=trust, trust_env=False)

    with subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | places) as process:
        try:
            wait_until(is_up)
            yield f"{url}/", root
        finally:
            process.kill()
