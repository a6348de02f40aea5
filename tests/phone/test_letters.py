"""What a letter holds, and the questions that a phone asks."""

import random

import pytest

from pria.assistant.phone import enclosures, outgoing
from pria.assistant.privacy import forgetting
from pria.assistant.refresh import refresh
from pria.errors import SyncError
from pria.relay.limits import QUESTION_BYTES
from pria.relay.mailboxes import Slot
from pria.sync.envelope import unseal
from tests.support.editions import EVENTS, edition
from tests.support.newsroom import DETAIL


@pytest.fixture
def news(context, newsroom):
    newsroom.cover(EVENTS[:5])
    refresh(context)
    return edition(context)


def test_promise_6_one_envelope_of_the_usual_size_has_the_main_events_whole(
    context, newsroom, pair, away
):
    phone = pair(away)
    sizes = [len(away.slot("GET", phone.channel, Slot.TO_PHONE).content)]
    newsroom.cover(EVENTS[:5])
    refresh(context)
    sizes.append(len(away.slot("GET", phone.channel, Slot.TO_PHONE).content))
    assert sizes == [Slot.TO_PHONE.size] * 2
    letter = phone.fetch(away)
    assert letter["digest"]["size"] == 5
    for card in letter["digest"]["cards"]:
        assert DETAIL in str(phone.held[letter["enclosures"][f"text/{card['id']}"]])
        assert phone.held[letter["enclosures"][f"picture/{card['picture']}"]].startswith("UklGR")


def test_what_the_phone_holds_is_not_sent_again(news, pair, lan):
    phone = pair(lan)
    assert len(phone.held) >= 6
    phone.send(lan, phone.report(version=2))
    assert phone.fetch(lan)["enclosed"] == {}
    assert len(lan.slot("GET", phone.channel, Slot.TO_PHONE).content) < Slot.TO_PHONE.size / 4


@pytest.mark.parametrize("noise", [True, False], ids=["hard to deflate", "easy to deflate"])
def test_more_text_than_fits_comes_over_several_letters(news, pair, lan, monkeypatch, noise):
    def text_for(context, story):
        chance = random.Random(story)
        lines = [chance.randbytes(500).hex() if noise else f"{story}é" * 200 for _ in range(500)]
        return {"state": "ready", "blocks": [{"kind": "paragraph", "text": t} for t in lines]}

    saves = [{**news[0], "id": str(1000 + n)} for n in range(15)]
    monkeypatch.setattr(enclosures, "text_for", text_for)
    monkeypatch.setattr(outgoing, "saved_cards", lambda context: saves)
    phone, letters = pair(lan), 1
    while True:
        phone.send(lan)
        letter = phone.fetch(lan)
        if not letter["enclosed"]:
            break
        letters += 1
    assert 1 < letters < 10 and phone.held.keys() == set(letter["enclosures"].values())
    assert "on your laptop" in phone.held[letter["enclosures"]["text/1000"]]["blocks"][-1]["text"]


def test_promise_5_a_forgotten_page_takes_its_text_from_the_phone(context, news, pair, lan):
    phone = pair(lan)
    assert news[0]["url"] in str(phone.held)
    forgetting.forget(context, news[0]["url"])
    assert news[0]["url"] not in str([phone.fetch(lan), phone.held])


def test_the_edition_fits_even_with_googles_longest_addresses(news, pair, lan, monkeypatch):
    chance, real = random.Random(0), outgoing.digest

    def card(also):
        noise = {name: chance.randbytes(150).hex() for name in ("title", "summary", "url", "why")}
        return {**news[0], **noise, "via_google": chance.randbytes(700).hex(), "also": also}

    cards = [card([card([]) for _ in range(12)]) for _ in range(110)]
    large = {"cards": cards, "size": 30}
    monkeypatch.setattr(outgoing, "digest", lambda *a, **k: real(*a, **k) | large)
    monkeypatch.setattr(outgoing, "saved_cards", lambda context: cards * 5)
    letter = pair(lan).fetch(lan)
    assert len(letter["digest"]["cards"]) >= 30 and len(letter["saved"]) >= 50


def test_promise_6_a_question_is_answered_once_and_never_passes_for_a_letter(news, pair, lan):
    phone, other = pair(lan), pair(lan)
    question = phone.question(type="text", story=news[0]["id"])
    assert len(question) == QUESTION_BYTES
    assert other.ask(lan, question).status_code == 503
    answer = phone.ask(lan, question).content
    assert DETAIL in str(phone.opened(answer)["answer"])
    with pytest.raises(SyncError):
        unseal(phone.channel, Slot.TO_PHONE, b"\x01" + answer[1:])
    assert phone.ask(lan, question).status_code == 503


def test_a_question_that_cannot_be_answered_gets_the_reason(pair, lan):
    phone = pair(lan)
    reply = phone.ask(lan, phone.question(type="search", text="tennis"))
    assert "pria up" in phone.opened(reply.content)["error"]
