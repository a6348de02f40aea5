import random

import pytest

from pria.assistant.context import open_context
from pria.assistant.history import intake
from pria.assistant.phone import incoming, setup
from pria.assistant.phone.paired import overview
from pria.assistant.privacy import backup, erasing, forgetting, restoring, rules
from pria.assistant.privacy.ledger import ledger
from pria.clock import DAY, MINUTE
from pria.errors import BusyError
from pria.model.history import Visit
from pria.relay.mailboxes import Slot
from pria.settings import save_setting
from pria.store import devices
from tests.support.phone import Route, audit_mutes, audited, mute, save
from tests.support.relay import RunningRelay, tapped
from tests.support.web import RecordingProxy

HEADLINE = "Zanzibar lighthouse keepers vote to strike"
URL = "https://coastal.example/news/zanzibar-lighthouse-keepers-vote-to-strike"


@pytest.fixture
def applied(context):
    audit_mutes(context.store)
    return lambda: audited(context.store)


def test_promise_6_the_relay_sees_no_headline_address_or_key(context, link, pair, relay):
    with tapped(relay.port) as (url, traffic):
        setup.use_relay(context, url, relay.secret)
        away = Route("relay", url)
        phone = pair(away, "Zanzibar phone")
        phone.do(save(1, HEADLINE, URL))
        phone.send(away)
        kept = relay.files()
        link.sync_now()
        assert phone.fetch(away)["saved"][0]["title"] == HEADLINE
    kept += relay.files()
    channels = (phone.channel, phone.invitation)
    keys = [key for c in channels for key in (c.root, *(c.key(slot) for slot in Slot))]
    words = [
        "Zanzibar",
        "zanzibar",
        "coastal.example",
        "acknowledged",
        phone.channel.token("laptop"),
    ]
    secrets = [*keys, *(key.hex().encode() for key in keys), *map(str.encode, words)]
    seen = kept + b"".join(traffic)
    assert phone.channel.mailbox.encode() in kept and len(seen) > 1e6
    assert [secret for secret in secrets if secret in seen] == []
    assert not any(token.encode() in kept for token in (relay.secret, phone.channel.token("relay")))


@pytest.mark.parametrize("route_name", ["lan", "away"])
def test_promise_6_altered_replayed_reordered_and_cross_device_messages_change_nothing(
    request, context, link, pair, applied, route_name
):
    route = request.getfixturevalue(route_name)
    phone, other = pair(route), pair(route)
    phone.do(mute("one"))
    early = phone.report()
    phone.do(mute("two"))
    late = phone.report()
    phone.send(route, late)
    link.sync_now()
    before = devices.everyone(context.store)

    phone.do(mute("three"))
    fresh = phone.report()
    reflected = route.slot("GET", phone.channel, Slot.TO_PHONE).content[: Slot.TO_LAPTOP.size]
    altered = fresh[:20] + bytes([fresh[20] ^ 1]) + fresh[21:]
    for victim, envelope in [(phone, e) for e in (late, early, altered, reflected)] + [
        (other, fresh)
    ]:
        victim.send(route, envelope)
        link.sync_now()
    assert applied() == ["one", "two"]
    after = devices.everyone(context.store)
    assert [(d.received, d.acknowledged) for d in after] == [
        (d.received, d.acknowledged) for d in before
    ]

    phone.send(route, fresh)
    link.sync_now()
    assert applied() == ["one", "two", "three"]


@pytest.mark.slow
def test_events_arrive_once_and_in_order_however_two_routes_drop_and_repeat(
    link, pair, lan, away, applied
):
    chance, phone, sent = random.Random(4), pair(lan), []
    for number in range(40):
        phone.do(mute(str(number)))
        sent.append(phone.report())
        for envelope in chance.sample(sent, min(len(sent), chance.randrange(3))):
            phone.send(chance.choice([lan, away]), envelope)
        if chance.random() < 0.3:
            link.sync_now()
            phone.fetch(lan)
    phone.send(away)
    link.sync_now()
    phone.fetch(away)
    assert applied() == [str(number) for number in range(40)]
    assert phone.events == []


def test_a_bad_event_does_not_block_the_queue(context, pair, lan, applied):
    phone = pair(lan)
    bad = [None, 7, {"type": "fly"}, {"type": "like", "id": "404"}, mute(""), mute("\ud800")]
    for action in [mute("before"), *bad, {"type": "share", "url": "file:///notes"}, mute("after")]:
        phone.do(action)
    phone.events.insert(1, {"number": 0, "at": "never"})
    phone.send(lan)
    phone.fetch(lan)
    assert (applied(), phone.events) == (["before", "after"], [])
    assert overview(context)["devices"][0]["rejected"] == 7


@pytest.mark.parametrize(("fault", "outcome"), [(BusyError, ["a", "b"]), (KeyError, ["b"])])
def test_a_passing_fault_is_tried_again_and_a_bug_is_undone_and_skipped(
    pair, lan, applied, monkeypatch, fault, outcome
):
    real = incoming.apply_action

    def fail_once(context, action, done_at):
        monkeypatch.setattr(incoming, "apply_action", real)
        real(context, action, done_at)
        raise fault("half done")

    monkeypatch.setattr(incoming, "apply_action", fail_once)
    phone = pair(lan)
    phone.do(mute("a"))
    phone.do(mute("b"))
    for _ in range(2):
        phone.send(lan)
        phone.fetch(lan)
    assert (applied(), phone.events) == (outcome, [])


def test_an_event_counts_from_when_it_happened(context, pair, lan, clock):
    phone = pair(lan)
    rules.set_paused(context, True)
    phone.do({"type": "share", "url": URL, "title": HEADLINE}, at=(clock() + 60) * 1000)
    clock.advance(10 * MINUTE)
    rules.set_paused(context, False)
    clock.advance(MINUTE)
    phone.do({"type": "share", "url": f"{URL}-again", "title": HEADLINE}, at=clock() * 1000)
    phone.send(lan)
    assert context.store.column("SELECT url FROM pages") == [f"{URL}-again"]


@pytest.mark.parametrize("clock_change", [MINUTE, -DAY], ids=["right clock", "clock set back"])
def test_a_restored_laptop_repeats_no_counter_and_hears_new_events(
    home, context, link, pair, lan, clock, tmp_path, clock_change
):
    phone = pair(lan)
    backup.back_up(context, tmp_path / "backup", "a long enough passphrase")
    for _ in range(3):
        clock.advance(1)
        phone.do(mute("lost with the newer store"))
        phone.send(lan)
        phone.fetch(lan)
    context.store.close()
    restoring.restore(home, tmp_path / "backup", "a long enough passphrase")
    clock.advance(clock_change)
    highest = phone.seen
    phone.do(mute("after the restore"))
    phone.send(lan)
    assert phone.fetch(lan)["digest"]["mutes"] == [{"kind": "phrase", "value": "after the restore"}]
    assert phone.seen > highest
    with open_context(home) as restored:
        assert devices.paired(restored.store)[0].sent == phone.seen


def test_promise_1_the_relay_is_asked_the_same_whatever_is_read(context, link, pair, away, clock):
    pair(away)

    def requests_in_an_hour(browse):
        before = ledger(context)["total"]
        for minute in range(60):
            clock.advance(MINUTE)
            browse(minute)
            link.tick()
        made = ledger(context)
        requests = made["requests"][: made["total"] - before]
        return [(request["at"][14:], request["method"], request["url"]) for request in requests]

    def read(minute):
        visit = Visit(f"{URL}-{minute}", HEADLINE, clock(), dwell=200)
        assert intake.record_visits(context, [visit], "test", "test", "Test", chosen=True).kept

    requests_in_an_hour(lambda minute: None)
    quiet, busy = requests_in_an_hour(lambda minute: None), requests_in_an_hour(read)
    assert quiet == busy
    assert [method for _, method, _ in quiet].count("GET") == 12
    assert sum(url.endswith("to-phone") for _, _, url in quiet) == 2


def test_promise_5_forgetting_replaces_the_envelope_in_the_relay(
    context, link, pair, lan, away, relay
):
    phone = pair(away)
    phone.do(save(1, HEADLINE, URL))
    phone.send(away)
    link.sync_now()
    stale = away.slot("GET", phone.channel, Slot.TO_PHONE).content
    assert HEADLINE in str(phone.fetch(away))

    phone.do(save(1, HEADLINE, URL))
    forgetting.forget(context, "coastal.example")
    link.tick()
    assert "zanzibar" not in str(phone.fetch(away)).lower()
    assert stale[-64:] not in relay.files()
    phone.send(lan)
    assert "zanzibar" not in str(phone.fetch(lan)).lower()


@pytest.mark.parametrize("kind", ["save", "like"])
def test_promise_5_a_mark_made_offline_does_not_bring_back_a_forgotten_site(
    reader, pair, lan, kind
):
    phone = pair(lan)
    card = phone.fetch(lan)["digest"]["cards"][0]
    phone.do({"type": kind, "id": card["id"]})
    forgetting.forget(reader, card["site"])
    phone.send(lan)
    letter = phone.fetch(lan)
    assert reader.store.value("SELECT count(*) FROM marks") == 0
    assert "forgotten" in letter["refused"][0]["reason"]


def test_a_refusal_is_repeated_until_the_phone_has_read_it(pair, lan):
    phone = pair(lan)
    phone.do({"type": "blind_mark", "test": "long over", "id": "1", "useful": True})
    [event] = phone.events
    phone.send(lan), phone.send(lan)
    [refusal] = phone.fetch(lan)["refused"]
    assert refusal["number"] == event["number"] and "round" in refusal["reason"]
    phone.send(lan)
    assert phone.fetch(lan)["refused"] == []


def test_promise_5_erasing_everything_covers_what_still_waits_on_the_phone(
    context, pair, lan, clock
):
    phone = pair(lan)
    phone.do(save(1, HEADLINE, URL), at=clock() * 1000)
    clock.advance(MINUTE)
    erasing.erase(context, "everything")
    clock.advance(MINUTE)
    phone.do(mute("afterwards"), at=clock() * 1000)
    phone.send(lan)
    letter = phone.fetch(lan)
    assert (letter["saved"], len(letter["digest"]["mutes"]), phone.events) == ([], 1, [])


def test_a_relay_that_was_down_or_lost_its_mailboxes_is_caught_up(
    context, link, pair, tmp_path, applied
):
    with RunningRelay(tmp_path) as relay:
        setup.use_relay(context, relay.url, relay.secret)
        phone = pair(away := Route("relay", relay.url))
        relay.kill()
        link.sync_now()
        assert "Cannot reach" in overview(context)["relay_error"]
        relay.start()
        owner = {"Authorization": f"Bearer {relay.secret}"}
        away.request("DELETE", f"v1/mailboxes/{phone.channel.mailbox}", headers=owner)
        link.sync_now()
        phone.do(mute("heard"))
        phone.send(away)
        link.sync_now()
    assert applied() == ["heard"]
    assert overview(context)["relay_error"] is None


def test_the_relay_is_reached_through_the_proxy(home, context, link, pair, away, relay):
    phone = pair(away)
    with RecordingProxy() as proxy:
        save_setting(home.settings_file, "network", "proxy", proxy.url)
        link.sync_now()
    assert [r.target for r in proxy.requests] == [
        f"{relay.url}v1/mailboxes/{phone.channel.mailbox}/to-laptop"
    ]
    assert ledger(context)["requests"][0]["proxied"]
