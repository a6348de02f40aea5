import hashlib
import io
import json
import zipfile

import pytest
from typer.testing import CliRunner

from attack_lab.cli import app
from attack_lab.tables import movielens
from pria.assistant.privacy.ledger import ledger
from pria.errors import InputError, NetworkError
from tests.support.web import WebServer

RATINGS = b"1\t1\t5\t0\n1\t2\t3\t0\n2\t1\t4\t0\n2\t2\t4\t0\n"


def zipped(ratings):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("ml-100k/u.data", ratings)
    return content.getvalue()


@pytest.fixture
def grouplens(monkeypatch, tmp_path):
    with WebServer() as web:
        monkeypatch.setattr(movielens, "URL", web.serve("/ml-100k.zip", zipped(RATINGS)))
        monkeypatch.setattr(movielens, "RATINGS_SHA256", hashlib.sha256(RATINGS).hexdigest())
        monkeypatch.setattr(movielens, "models_dir", lambda: tmp_path / "models")
        yield web


def paper(answer):
    return CliRunner().invoke(app, ["paper", "--json"], input=answer)


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_nothing_is_fetched_without_a_yes(grouplens, answer):
    result = paper(answer)
    assert "do not pass it on" in result.stderr
    assert isinstance(result.exception, InputError) and "--data" in str(result.exception)
    assert grouplens.requests == []


def test_a_yes_fetches_it_once_and_the_ledger_shows_that(grouplens, context):
    assert json.loads(paper("y\n").stdout)["ratings"] == 4
    assert json.loads(paper("").stdout)["ratings"] == 4
    assert len(grouplens.requests) == 1
    assert [request["purpose"] for request in ledger(context)["requests"]] == ["MovieLens"]


@pytest.mark.parametrize("body", [zipped(b"1\t1\t1\t0\n"), b"<html>Sign in to the Wi-Fi</html>"])
def test_another_file_is_not_kept(grouplens, body):
    grouplens.serve("/ml-100k.zip", body)
    assert isinstance(paper("y\n").exception, NetworkError)
    assert not movielens.cached_path().exists()


def test_the_pinned_hash_is_that_of_movielens(shared_data):
    ratings = (shared_data / "ml-100k" / "u.data").read_bytes()
    assert hashlib.sha256(ratings).hexdigest() == movielens.RATINGS_SHA256
