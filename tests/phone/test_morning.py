import base64
import json
import re

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256

from pria.assistant.phone import health, morning
from pria.assistant.phone.paired import overview, revoke
from pria.assistant.privacy.ledger import ledger
from pria.clock import DAY, HOUR, MINUTE
from pria.settings import save_setting
from pria.sync import keys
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


def test_one_push_with_no_content_goes_out_each_morning(context, link, phone, clock, service):
    hours = []
    for _ in range(2 * 48):
        clock.advance(30 * MINUTE)
        link.tick()
        hours += [clock() % DAY / HOUR] * (len(service.requests) - len(hours))
    assert hours == [7, 7]
    push = service.requests[0]
    assert (push.method, push.body, push.headers["ttl"]) == ("POST", b"", "14400")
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
    for status in (503, 400, 201, 201):
        service.serve("/push/1", Response(status=status))
        link.sync_now()
    assert len(service.requests) == 3


def test_a_busy_service_is_asked_again_when_it_says(link, phone, clock, service):
    clock.advance(7 * HOUR)
    service.serve("/push/1", Response(status=429, headers={"Retry-After": "1800"}))
    link.sync_now()
    service.serve("/push/1", Response(status=201))
    asked = []
    for _ in range(3):
        clock.advance(20 * MINUTE)
        link.sync_now()
        asked.append(len(service.requests))
    assert asked == [1, 2, 2]


@pytest.mark.parametrize("status", [403, 404, 410])
def test_a_dead_address_is_no_delivery_and_the_phone_is_asked_for_another(
    context, link, phone, lan, clock, service, status
):
    service.serve("/push/1", Response(status=status))
    clock.advance(7 * HOUR)
    link.sync_now(), phone.send(lan), link.sync_now()
    assert len(service.requests) == 1
    assert not overview(context)["devices"][0]["notifications"]
    assert "Test phone" in next(health.phone_advice(context))
    assert phone.fetch(lan)["dead_push"] == phone.morning["endpoint"]

    phone.morning["endpoint"] = service.serve("/push/2", Response(status=201))
    phone.send(lan), link.sync_now()
    assert len(service.requests) == 2
    assert overview(context)["devices"][0]["notifications"]


def test_a_service_that_checks_the_signature_takes_only_this_laptops(
    link, phone, lan, clock, service
):
    statuses = []

    def check_for(key):
        def check(request):
            statuses.append(push_status(request, key, service.url, clock()))
            return Response(status=statuses[-1])

        return check

    clock.advance(7 * HOUR)
    stranger = keys.to_base64url(keys.public_key(keys.new_private_key()))
    for name, key in (("other", stranger), ("own", phone.fetch(lan)["push_key"])):
        phone.morning["endpoint"] = service.serve(f"/push/{name}", check_for(key))
        phone.send(lan), link.sync_now()
    assert statuses == [403, 201]


def push_status(request, subscribed_key, origin, now):
    """RFC 8292's checks, made without the library that signs."""
    token, key = re.fullmatch(r"vapid t=(.+), ?k=(.+)", request.headers["authorization"]).groups()
    head, claims, signature = map(from_base64url, token.split("."))
    point = ec.EllipticCurvePublicKey.from_encoded_point(
        ec.SECP256R1(), from_base64url(subscribed_key)
    )
    der = encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:]))
    try:
        point.verify(der, token.rpartition(".")[0].encode(), ec.ECDSA(SHA256()))
    except InvalidSignature:
        return 403
    claims = json.loads(claims)
    is_sound = (json.loads(head)["alg"], claims["aud"], key) == ("ES256", origin, subscribed_key)
    return 201 if is_sound and now < claims["exp"] <= now + DAY else 401


def from_base64url(text):
    return base64.urlsafe_b64decode(text + "==")


@pytest.mark.parametrize("ending", ["turned off", "revoked"])
def test_pushes_end(context, link, phone, lan, clock, service, ending):
    if ending == "revoked":
        revoke(context, "1")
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
