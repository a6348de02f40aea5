import secrets

import httpx
import psutil
import pytest

from pria.clock import DAY
from pria.errors import LimitError
from pria.relay import database, limits, rate
from pria.relay.database import RelayDatabase
from pria.relay.mailboxes import Slot, receipt_of, token_hash
from tests.support.cli import pria
from tests.support.relay import RunningRelay

UP, DOWN = Slot.TO_LAPTOP, Slot.TO_PHONE


@pytest.fixture
def ask(relay):
    with httpx.Client(base_url=relay.url, trust_env=False, timeout=60) as client:

        def ask(method, path, token, headers=None, **options):
            headers = {"Authorization": f"Bearer {token}".strip(), **(headers or {})}
            return client.request(method, path, headers=headers, **options)

        yield ask


@pytest.fixture
def box(relay, ask):
    path = f"/v1/mailboxes/{secrets.token_hex(16)}"
    ask("PUT", path, relay.secret, {"Token-Hash": token_hash("phone")}).raise_for_status()
    return path


def test_only_the_owner_makes_or_deletes_mailboxes(box, ask):
    for token in ("", "guess", "phone"):
        for method in ("PUT", "DELETE"):
            assert ask(method, box, token, {"Token-Hash": token_hash("x")}).status_code == 401


def test_each_side_writes_one_slot_and_reads_the_other(relay, box, ask):
    for slot, writer, reader in ((UP, "phone", relay.secret), (DOWN, relay.secret, "phone")):
        path, envelope = f"{box}/{slot}", secrets.token_bytes(slot.size)
        assert ask("PUT", path, writer, content=envelope).status_code == 204
        for stranger in ("guess", token_hash("phone")):
            assert ask("GET", path, stranger).status_code == 401
        assert ask("PUT", path, reader, content=bytes(slot.size)).status_code == 401
        assert ask("GET", path, writer).status_code == 401
        assert ask("DELETE", path, writer, {"If-Match": receipt_of(envelope)}).status_code == 401
        assert ask("GET", path, reader).content == envelope


def test_a_missing_mailbox_looks_like_a_wrong_token(box, ask):
    missing, wrong = (
        ask("GET", f"/v1/mailboxes/{'0' * 32}/{DOWN}", "x"),
        ask("GET", f"{box}/{DOWN}", "x"),
    )
    assert (missing.status_code, missing.content) == (wrong.status_code, wrong.content)


def test_acknowledging_erases_that_envelope_and_never_a_newer_one(relay, box, ask):
    path, (old, new) = f"{box}/{UP}", [secrets.token_bytes(UP.size) for _ in range(2)]
    for envelope in (old, new):
        ask("PUT", path, "phone", content=envelope)
    ask("DELETE", path, relay.secret, {"If-Match": f'"{receipt_of(old)}"'})
    assert ask("GET", path, relay.secret).content == new
    assert new[-64:] in relay.files()
    ask("DELETE", path, relay.secret, {"If-Match": f'"{receipt_of(new)}"'})
    assert ask("GET", path, relay.secret).status_code == 204
    assert not any(piece in relay.files() for e in (old, new) for piece in (e[:64], e[-64:]))


@pytest.mark.parametrize(("size", "status"), [(0, 400), (UP.size - 1, 400), (UP.size + 1, 413)])
def test_an_envelope_of_another_size_is_refused(box, ask, size, status):
    for content in (bytes(size), iter([bytes(size)])):
        assert ask("PUT", f"{box}/{UP}", "phone", content=content).status_code == status


def test_a_flood_is_slowed_but_a_stranger_cannot_use_up_the_allowance(box, ask):
    assert {ask("GET", f"{box}/{DOWN}", "x").status_code for _ in range(limits.BURST + 5)} == {401}
    statuses = (ask("GET", f"{box}/{DOWN}", "phone").status_code for _ in range(10 * limits.BURST))
    assert next(n for n, status in enumerate(statuses) if status == 429) >= limits.BURST


def test_the_allowance_comes_back(clock):
    limit = rate.RateLimit(clock)
    assert sum(limit.allows("a") for _ in range(500)) == limits.BURST
    clock.advance(10)
    assert sum(limit.allows("a") for _ in range(500)) == 10 * limits.PER_SECOND


@pytest.mark.parametrize("path", ["/", "/index.html", "/sw.js", "/docs", "/redoc", "/openapi.json"])
def test_promise_6_the_relay_serves_no_page_or_script(ask, path):
    reply = ask("GET", path, "")
    assert reply.status_code == 404
    assert reply.headers["content-type"] == "application/json"
    assert "sandbox" in reply.headers["content-security-policy"]


def test_the_relay_is_small_and_loads_no_language_library(relay):
    process = psutil.Process(relay.process.pid)
    assert process.memory_info().rss < 80e6
    loaded = " ".join(region.path for region in process.memory_maps())
    assert not any(name in loaded for name in ("numpy", "spacy", "gensim", "onnxruntime"))


def test_a_killed_relay_keeps_its_secret_and_envelopes_and_logs_nothing(tmp_path):
    envelope = secrets.token_bytes(DOWN.size)
    with RunningRelay(tmp_path) as relay, httpx.Client(trust_env=False) as client:
        box, owner = (
            f"{relay.url}v1/mailboxes/{'a' * 32}",
            {"Authorization": f"Bearer {relay.secret}"},
        )
        client.put(box, headers=owner | {"Token-Hash": token_hash("phone")})
        client.put(f"{box}/{DOWN}", headers=owner, content=envelope)
        relay.kill()
        relay.start()
        assert (
            client.get(f"{box}/{DOWN}", headers={"Authorization": "Bearer phone"}).content
            == envelope
        )
        assert client.get(f"{relay.url}v1/owner", headers=owner).status_code == 204
    assert relay.output == ""


def test_a_port_in_use_is_named_and_no_secret_is_spent(relay, tmp_path):
    result = pria("relay", "--port", relay.port, "--data", tmp_path, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert "--port" in result.stderr


def test_envelopes_and_idle_mailboxes_expire(tmp_path, clock):
    mailboxes = RelayDatabase(tmp_path, clock)
    mailboxes.set_mailbox("a", token_hash("phone"), closed=False)
    mailboxes.put("a", DOWN, envelope := secrets.token_bytes(DOWN.size))
    clock.advance(15 * DAY)
    assert mailboxes.get("a", DOWN) is None
    mailboxes.expire()
    assert envelope[-64:] not in (tmp_path / "relay.db").read_bytes()
    assert mailboxes.admits("a", "phone", DOWN, writing=False)
    clock.advance(76 * DAY)
    assert not mailboxes.admits("a", "phone", DOWN, writing=False)


def test_mailboxes_are_limited_but_can_still_be_renewed(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "MAX_MAILBOXES", 2)
    mailboxes = RelayDatabase(tmp_path)
    for name in "aba":
        mailboxes.set_mailbox(name, "hash", closed=False)
    with pytest.raises(LimitError):
        mailboxes.set_mailbox("c", "hash", closed=False)
