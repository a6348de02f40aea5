import json

import pytest

from attack_lab.tables.reader import read_table


@pytest.fixture(scope="session")
def movielens(shared_data):
    return read_table(shared_data / "ml-100k")


@pytest.fixture(scope="session")
def golden(shared_data):
    return lambda name: json.loads((shared_data / "sybil-golden" / f"{name}.json").read_text())
