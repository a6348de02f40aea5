import plistlib
import shutil
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from pria.daemon.service import install, service_for, uninstall
from pria.errors import ServiceError
from pria.home import Home
from tests.support.cli import pria, pria_json


@pytest.fixture(autouse=True)
def account(tmp_path, monkeypatch):
    """An account with no service manager, so that no test touches the real one."""
    (folder := tmp_path / "account").mkdir()
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    return folder


@pytest.fixture
def odd_home(tmp_path):
    return Home.under(tmp_path / 'my "100%" <home> & co')


def test_systemd_accepts_the_unit(odd_home, tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("needs systemd-analyze")
    (unit := tmp_path / "pria.service").write_bytes(service_for(odd_home, "linux").definition)
    result = subprocess.run(["systemd-analyze", "verify", "--user", unit], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert f'ExecStart="{sys.executable}"' in unit.read_text()


@pytest.mark.posix
def test_the_launchd_agent_and_the_windows_task_carry_the_home(odd_home):
    agent = plistlib.loads(service_for(odd_home, "darwin").definition)
    assert agent["ProgramArguments"][0] == sys.executable
    assert agent["EnvironmentVariables"]["PRIA_HOME"] == str(odd_home.root)
    task = ElementTree.fromstring(service_for(odd_home, "win32").definition)
    assert task.findtext(".//{*}Arguments").startswith("--headless ")
    assert task.findtext(".//{*}Arguments").endswith(subprocess.list2cmdline([odd_home.root]))


def test_with_no_service_manager_it_fails_in_one_line_and_leaves_nothing(account, monkeypatch):
    monkeypatch.setenv("PATH", str(account))
    result = pria("service", "install", check=False)
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1
    assert list(account.iterdir()) == []
    assert not pria_json("service", "status")["installed"]


@pytest.mark.posix
def test_install_writes_the_unit_and_takes_it_back_if_it_will_not_start(home):
    service = replace(service_for(home, "linux"), probe=["true"], stop=[], after_removal=[])
    install(replace(service, start=[["true"]]))
    assert service.path.read_bytes() == service.definition
    assert uninstall(service) and not uninstall(service)
    with pytest.raises(ServiceError, match="would not start"):
        install(replace(service, start=[["false"]]))
    assert not service.path.exists()
