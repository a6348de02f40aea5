from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from pria.assistant.phone import pairing, setup
from pria.daemon.phone.link import PhoneLink
from tests.support.handset import handset
from tests.support.newsroom import Newsroom
from tests.support.phone import Phone, Route, listen_on_loopback
from tests.support.relay import RunningRelay


@pytest.fixture(autouse=True)
def lan_port(home):
    return listen_on_loopback(home)


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    with RunningRelay(tmp_path_factory.mktemp("relay")) as relay:
        yield relay


@pytest.fixture
def link(home, clock, context):
    link = PhoneLink(home, clock)
    yield link
    link.stop()


@pytest.fixture
def lan(lan_port, context):
    return Route.to_laptop(context)


@pytest.fixture
def away(context, relay):
    setup.use_relay(context, relay.url, relay.secret)
    return Route("relay", relay.url)


@pytest.fixture
def newsroom(context, relay):
    with Newsroom(context, relay) as newsroom:
        yield newsroom


@pytest.fixture
def pair(context, link):
    def pair(route, name="Test phone"):
        phone = Phone(pairing.invite(context)["url"], name)
        link.tick()
        assert phone.answer_code(route) == 204
        link.tick()
        phone.fetch(route)
        return phone

    return pair


# Playwright allows one instance to a thread, so it must end before other areas start their own.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def open_phone(playwright, context, tmp_path_factory):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            handset(
                playwright, tmp_path_factory.mktemp("phone"), setup.authority(context), **options
            )
        )


@pytest.fixture
def phone(open_phone):
    return open_phone()


@pytest.fixture
def paired(context, link, phone):
    url = pairing.invite(context)["url"]
    link.tick()
    phone.pair(url)
    phone.wait_until_paired()
    return phone
