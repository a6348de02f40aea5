from concurrent.futures import ThreadPoolExecutor

import pytest

from pria.assistant.network import open_gateway
from pria.assistant.privacy.ledger import ledger
from pria.errors import NetworkError
from pria.store import ledger as stored
from tests.support.web import WebServer, redirect


def test_hops_and_failures_are_listed_from_any_thread(context):
    with WebServer() as web, open_gateway(context) as gateway, ThreadPoolExecutor() as workers:
        web.serve("/b", "four")
        workers.submit(gateway.get, web.serve("/a", redirect("/b")), purpose="feed").result()
        with pytest.raises(NetworkError):
            gateway.get(web.serve("/broken", lambda request: 1 / 0), purpose="models")
    record = ledger(context)
    rows = [(row["status"], row["bytes"], bool(row["error"])) for row in record["requests"]]
    assert rows == [(None, 0, True), (200, 4, False), (302, 0, False)]
    assert [(row["purpose"], row["requests"]) for row in record["hosts"]] == [
        ("feed", 2),
        ("models", 1),
    ]


def test_the_ledger_levels_off(context, monkeypatch):
    monkeypatch.setattr(stored, "MAX_ROWS", 3)
    with WebServer() as web, open_gateway(context) as gateway:
        for number in range(5):
            gateway.get(f"{web.url}/{number}", purpose="feed")
    record = ledger(context)
    assert ([row["url"][-1] for row in record["requests"]], record["total"]) == (["4", "3", "2"], 5)
