import base64
import json

import pytest
from py_vapid import Vapid

from pria.assistant.phone import morning, pairing
from pria.assistant.privacy.ledger import ledger
from pria.clock import DAY, HOUR, MINUTE
from pria.settings import save_setting
from tests.support.web import Response, WebServer


@pytest.fixture
def service():
    with WebServer() as service:
        yield service


@pytest.fixture
def phone(pair, lan, clock, service):
    """It wants its notification at 07:00 UTC, and the time is midnight."""
    phone = pair(lan)
    clock.advance(DAY - clock() % DAY)
    phone.morning = {"endpoint": service.serve("/push/1", Response(status=201)), "utc_minute": 420}
    phone.send(lan)
    return phone


def test_one_signed_push_with_no_content_goes_out_each_morning(
    context, link, phone, lan, clock, service
):
    push_key, hours = phone.fetch(lan)["push_key"], []
    for _ in range(2 * 48):
        clock.advance(30 * MINUTE)
        link.tick()
        hours += [clock() % DAY / HOUR] * (len(service.requests) - len(hours))
    assert hours == [7, 7]
    push = service.requests[0]
    assert (push.method, push.body, push.headers["ttl"]) == ("POST", b"", "14400")
    assert Vapid.verify(push.headers["authorization"])
    assert push.headers["authorization"].endswith(f"k={push_key}")
    claims = json.loads(
        base64.urlsafe_b64decode(push.headers["authorization"].split(".")[1] + "==")
    )
    assert claims["aud"] == service.url
    assert [request["purpose"] for request in ledger(context)["requests"]] == ["push"] * 2


@pytest.mark.parametrize(("wakes_at", "pushes"), [(9, 1), (15, 0)])
def test_a_laptop_that_wakes_late_pushes_only_in_the_morning(
    link, phone, clock, service, wakes_at, pushes
):
    clock.advance(wakes_at * HOUR)
    link.tick()
    assert len(service.requests) == pushes


def test_a_failing_service_is_tried_again(link, phone, clock, service):
    clock.advance(7 * HOUR)
    for status in (503, 201, 201):
        service.serve("/push/1", Response(status=status))
        link.sync_now()
    assert len(service.requests) == 2


@pytest.mark.parametrize("ending", ["turned off", "revoked"])
def test_pushes_end(context, link, phone, lan, clock, service, ending):
    if ending == "revoked":
        pairing.revoke(context, "1")
    else:
        phone.morning = None
        phone.send(lan)
    clock.advance(7 * HOUR)
    link.tick()
    assert service.requests == []


def test_a_phone_on_the_lan_cannot_point_the_laptop_at_its_own_ports(
    home, context, link, phone, clock, service
):
    link.stop()
    save_setting(home.settings_file, "phone", "lan_address", "0.0.0.0")
    del context.settings
    clock.advance(7 * HOUR)
    morning.notify_phones(context)
    assert service.requests == []
    assert ledger(context)["requests"][0]["error"]
