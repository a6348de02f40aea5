"""The app's JavaScript, piece by piece, in Chromium."""

import random

import pytest

from pria.assistant.edition.mutes import Mutes
from pria.assistant.phone import outgoing
from pria.relay.mailboxes import Slot
from pria.store import devices, mutes
from pria.sync import envelope, keys
from tests.support.daemon import wait_until
from tests.support.phone import audit_mutes, audited, mute
from tests.support.vectors import VECTORS

pytestmark = pytest.mark.phone

_RUN_VECTORS = """async ({ given: hex, counter, toPhone, jwk }) => {
    const [keys, envelope, { toHex }] = await Promise.all(
        ["keys", "envelope", "bytes"].map((name) => import(`./js/phone/${name}.js`)));
    const bytes = (text) => Uint8Array.from(text.match(/../g), (pair) => parseInt(pair, 16));
    const given = (name) => bytes(hex[name]);
    const curve = { name: "ECDH", namedCurve: "P-256" };
    const pair = {
        privateKey: await crypto.subtle.importKey("jwk", jwk, curve, false, ["deriveBits"]),
        publicKey: await crypto.subtle.importKey("raw", given("phone_public"), curve, true, []),
    };
    const channel = await keys.agree(given("secret"), given("laptop_public"), pair);
    const padded = envelope.pad(counter, given("deflated"));
    const sealed = await envelope.encrypt(channel.sealingKey, given("nonce"), padded);
    return [await envelope.unseal(channel, bytes(toPhone)), {
        "invitation mailbox": (await keys.channelOf(given("secret"))).mailbox,
        mailbox: channel.mailbox,
        "token laptop": channel.tokens.laptop,
        "token relay": channel.tokens.relay,
        "sha256 of envelope to-laptop": toHex(await crypto.subtle.digest("SHA-256", sealed)),
    }];
}"""
_ACCEPT = """async (hex) => {
    const { link } = await (await import("./js/phone/storage.js")).read();
    const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
    await (await import("./js/phone/queue.js")).accept(link.channel, bytes);
}"""


def test_javascript_passes_the_vectors_in_the_specification(paired):
    given = {name: bytes.fromhex(value) for name, value in VECTORS["given"].items()}
    parts = {
        "d": given["phone_private"],
        "x": given["phone_public"][1:33],
        "y": given["phone_public"][33:],
    }
    jwk = {"kty": "EC", "crv": "P-256"} | {name: keys.to_base64url(v) for name, v in parts.items()}
    padded = envelope.pad(VECTORS["counter"], given["deflated"], Slot.TO_PHONE.size)
    key = bytes.fromhex(VECTORS["derived"]["key to-phone"])
    to_phone = envelope.encrypt(key, given["nonce"], padded).hex()
    opened, derived = paired.page.evaluate(
        _RUN_VECTORS, {**VECTORS, "toPhone": to_phone, "jwk": jwk}
    )
    assert opened == {"counter": VECTORS["counter"], "letter": VECTORS["letter"]}
    assert derived == {name: VECTORS["derived"][name] for name in derived}


def test_promise_6_the_phone_ignores_altered_replayed_reordered_and_foreign_letters(
    context, paired
):
    [device] = devices.paired(context.store)
    older = outgoing.seal_for(context, device)
    mutes.add(context.store, "phrase", "newer")
    newer = outgoing.seal_for(context, device)
    paired.page.evaluate(_ACCEPT, newer.hex())
    paired.call("queue", "enqueue", mute("waiting"))
    before = paired.stored()
    assert before["letter"]["digest"]["mutes"]

    farewell = envelope.seal(keys.Channel(device.root), Slot.TO_PHONE, 2**52, {"revoked": True})
    foreign = envelope.seal(keys.Channel(bytes(32)), Slot.TO_PHONE, 2**52, {"revoked": True})
    altered = farewell[:-1] + bytes([farewell[-1] ^ 1])
    for hostile in (older, newer, foreign, altered, farewell[:-1]):
        paired.page.evaluate(_ACCEPT, hostile.hex())
        assert paired.stored() == before

    exportable = """async () => {
        const { channel } = (await (await import("./js/phone/storage.js")).read()).link;
        return [channel.sealingKey.extractable, channel.openingKey.extractable];
    }"""
    assert paired.page.evaluate(exportable) == [False, False]


def test_a_backlog_larger_than_an_envelope_drains_in_order(context, paired):
    audit_mutes(context.store)
    chance = random.Random(0)
    actions = [mute(str(n)) | {"ballast": chance.randbytes(4000).hex()} for n in range(40)]
    for action in actions:
        paired.call("queue", "enqueue", action)
    paired.page.reload()
    wait_until(lambda: paired.stored()["events"] == [], 60)
    assert audited(context.store) == [action["value"] for action in actions]


def test_the_phone_hides_what_the_laptop_hides(paired):
    titles = ["Art fair", "Party", "Straße zu", "C++ (26) lands", "東京都の知事", "Élan vital"]
    titles += ["Wildfires spread", "Those who wait", "WHO warns", "A far‑right rally"]
    blank = {"summary": "", "why": "", "entities": [], "also": []}
    outlets = [("Times", "times.example"), ("Wire", "uk.wire.example")]
    cards = [
        {"title": title, "source": source, "site": site, **blank}
        for title in titles
        for source, site in outlets
    ]
    phrases = ["art", "STRASSE", "c++ (26)", "京都", "lan", "elan", "wildfire", "WHO", "far right"]
    sources = ["times.example", "TIMES", "wire.example", "ire.example"]
    for muted in [*map(mute, phrases), *({"kind": "source", "value": s} for s in sources)]:
        laptop = Mutes([muted])
        shown = [
            card
            for card in cards
            if not (
                laptop.hides_text(card["title"])
                or laptop.hides_source(card["source"], card["site"])
            )
        ]
        assert paired.call("mutes", "withoutMuted", cards, [muted]) == shown, muted


def test_the_page_is_found_in_whatever_is_shared_or_pasted(paired):
    url = "https://a.example/b?c=1"
    for shared, page in [
        ({"url": url, "title": "Head", "text": "Blurb"}, {"url": url, "title": "Head"}),
        ({"text": f"Head\n{url}."}, {"url": url, "title": "Head"}),
        ({"title": url}, {"url": url, "title": ""}),
        ({"text": " a.example/b?c=1 "}, {"url": url, "title": ""}),
        ({"text": "no address"}, None),
        ({"url": "javascript:alert(1)"}, None),
        ({"url": url + "x" * 5000}, None),
    ]:
        assert paired.call("shared", "pageIn", shared) == page
