import json
import socket
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from pria.assistant.phone import health, pairing, setup
from pria.assistant.phone.paired import overview
from pria.clock import DAY, MINUTE
from pria.errors import InputError, NetworkError, SyncError
from pria.relay.mailboxes import Slot
from pria.settings import save_setting
from pria.store import devices, invitations, mutes
from tests.support.cli import pria, pria_json
from tests.support.daemon import running_daemon
from tests.support.phone import Phone, Route, mute
from tests.support.relay import free_port, relay_on_clock


@pytest.fixture(params=["lan", "away"])
def route(request):
    return request.getfixturevalue(request.param)


def names(context):
    return [phone["name"] for phone in overview(context)["devices"]]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_listener_is_on_only_while_a_phone_is_invited_or_paired(context, link, clock, lan_port):
    link.start()
    assert not is_listening(lan_port)
    pairing.invite(context)
    link.tick()
    assert is_listening(lan_port)
    clock.advance(11 * MINUTE)
    link.tick()
    link.tick()
    assert not is_listening(lan_port)
    assert invitations.everything(context.store) == []


def test_promise_6_a_used_code_is_refused(context, link, route):
    url = pairing.invite(context)["url"]
    first, second = Phone(url, "First"), Phone(url, "Second")
    link.tick()
    assert first.answer_code(route) == 204
    link.tick()
    assert second.answer_code(route) == first.answer_code(route) == 401
    with pytest.raises(SyncError, match="used"):
        pairing.admit(context, second.invitation.mailbox, second.hello)
    assert names(context) == ["First"]


@pytest.mark.parametrize("seconds", [10 * MINUTE, -MINUTE], ids=["late", "clock set back"])
def test_a_code_is_good_only_for_its_ten_minutes(context, link, clock, route, seconds):
    code = pairing.invite(context)
    link.tick()
    clock.advance(seconds)
    Phone(code["url"]).answer_code(route)
    link.tick()
    assert names(context) == []
    assert pairing.outcome(context, code["id"]) == "expired"


def test_a_new_code_ends_the_one_before(context, link, lan):
    old, new = (Phone(pairing.invite(context)["url"]) for _ in range(2))
    link.tick()
    assert (old.answer_code(lan), new.answer_code(lan)) == (401, 204)


def test_a_forged_answer_does_not_use_up_the_code(context, link, route):
    phone = Phone(pairing.invite(context)["url"])
    link.tick()
    route.slot("PUT", phone.invitation, Slot.TO_LAPTOP, content=b"\x01" * Slot.TO_LAPTOP.size)
    link.tick()
    phone.answer_code(route)
    link.tick()
    assert names(context) == ["Test phone"]


@pytest.mark.slow
def test_promise_6_a_revoked_phone_is_refused_and_told_to_erase_itself(
    context, link, pair, route, clock
):
    lost, kept = pair(route, "Lost"), pair(route, "Kept")
    lost.do(mute("sent before it was revoked"))
    if route.name == "relay":
        lost.send(route)
    pria("devices", "revoke", " lost ")
    assert lost.send(route) == 401
    assert lost.fetch(route) == {"revoked": True}
    kept.do(mute("still heard"))
    kept.send(route)
    link.sync_now()
    assert mutes.listed(context.store) == [{"kind": "phrase", "value": "still heard"}]
    assert [phone["name"] for phone in pria_json("devices")] == ["Kept"]
    clock.advance(15 * DAY)
    link.tick()
    assert len(devices.everyone(context.store)) == 1


@pytest.mark.slow
def test_two_phones_are_told_apart_and_renamed_from_either_side(context, pair, lan):
    first, second = pair(lan, "iPhone"), pair(lan, " iphone\u202e")
    assert names(context) == ["iPhone", "iphone 2"]
    pria("devices", "rename", "iPhone", "Ada's")
    second.do({"type": "rename", "name": "Ada's"})
    second.send(lan)
    assert [phone.fetch(lan)["name"] for phone in (first, second)] == ["Ada's", "Ada's 2"]
    assert "Give the phone a name" in pria("devices", "rename", "1", " ", check=False).stderr


def test_a_code_answered_in_time_pairs_however_long_the_laptop_then_sleeps(
    context, link, clock, tmp_path
):
    with relay_on_clock(tmp_path, clock) as (url, secret):
        setup.use_relay(context, url, secret)
        code, away = pairing.invite(context), Route("relay", url)
        link.tick()
        clock.advance(9 * MINUTE)
        (phone := Phone(code["url"])).answer_code(away)
        clock.advance(DAY)
        link.tick()
        clock.advance(DAY)
        assert pairing.outcome(context, code["id"]) == "admitted"
        assert phone.fetch(away)["name"] == "Test phone"


def test_a_phone_that_unpairs_itself_leaves_the_list(context, link, pair, route):
    phone = pair(route)
    phone.send(route, phone.report(leaving=True))
    link.sync_now()
    assert names(context) == []


def test_on_macos_silence_on_the_wifi_names_the_permission(context, pair, lan, clock, monkeypatch):
    def is_named():
        return any("Local Network" in advice for advice in health.phone_advice(context))

    phone = pair(lan)
    assert not is_named()
    monkeypatch.setattr(health, "sys", SimpleNamespace(platform="darwin"))
    assert is_named()
    phone.send(lan)
    assert not is_named()
    clock.advance(2 * DAY)
    assert is_named()


def test_revoking_needs_one_clear_phone(context, pair, lan):
    pair(lan), pair(lan)
    devices.rename(context.store, 2, "Test phone")  # As the first release left them.
    assert "Give the id" in pria("devices", "revoke", "Test phone", check=False).stderr
    assert "No phone" in pria("devices", "revoke", "9", check=False).stderr
    pria("devices", "revoke", "2")
    assert [phone["id"] for phone in pria_json("devices")] == [1]


@pytest.mark.parametrize("daemon", [running_daemon, nullcontext], ids=["daemon", "alone"])
@pytest.mark.slow
def test_pria_pair_waits_for_the_phone(home, lan, daemon):
    command = [sys.executable, "-m", "pria", "pair", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with daemon(home), subprocess.Popen(command, **pipes) as process:
        try:
            code = json.loads("".join(iter(process.stdout.readline, "}\n")) + "}")
            phone = Phone(code["url"])
            phone.answer_code(lan)
            phone.fetch(lan)
            phone.send(lan)
            advice = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 0
    assert "only while this laptop is awake" in advice and "set up a relay" in advice
    assert ("`pria up`" in advice) == (daemon is nullcontext)


@pytest.mark.parametrize("daemon", [running_daemon, nullcontext], ids=["daemon", "alone"])
@pytest.mark.slow
def test_a_port_in_use_is_named_and_leaves_no_open_code(home, context, lan_port, daemon):
    with socket.create_server(("127.0.0.1", lan_port)), daemon(home):
        result = pria("pair", check=False, stdin=subprocess.DEVNULL)
    assert (result.returncode, result.stdout) == (1, "")
    assert "lan_port" in result.stderr
    assert not any(code.expires for code in invitations.everything(context.store))


def test_a_relay_is_taken_as_people_type_it_and_dropped_with_its_mailboxes(
    context, relay, link, pair, lan
):
    phone, away = pair(lan), Route("relay", relay.url)
    pria("relay", "use", f" {relay.url.upper()[:-1]} ", input=f" {relay.secret.upper()}\r\n")
    assert phone.fetch(lan)["relay"] == phone.fetch(away)["relay"] == relay.url
    pria("relay", "drop")
    assert phone.fetch(lan)["relay"] is None
    assert phone.send(away) == 401


def test_a_wrong_relay_is_refused_and_the_old_one_stays(context, relay, away):
    for url, secret, error, advice in [
        (relay.url, "0" * 48, SyncError, "refused the enrolment secret"),
        (relay.url, "", InputError, "not an enrolment secret"),
        (f"{relay.url}elsewhere", relay.secret, SyncError, "answered 404"),
        (f"http://127.0.0.1:{free_port()}", relay.secret, NetworkError, "Cannot reach"),
        ("http://relay.example", relay.secret, InputError, "needs HTTPS"),
        ("https://a.example;script-src", relay.secret, InputError, "Write the relay"),
    ]:
        with pytest.raises(error, match=advice):
            setup.use_relay(context, url, secret)
    assert setup.relay_url(context) == relay.url


def test_promise_6_the_app_may_not_come_from_the_relays_host(home, context, relay):
    save_setting(home.settings_file, "phone", "public_url", f"{relay.url}app")
    with pytest.raises(InputError, match="replace the phone's code"):
        setup.use_relay(context, relay.url, relay.secret)
