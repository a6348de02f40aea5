import pytest

from tests.support.editions import cover_the_day
from tests.support.newsdesk import Newsdesk


@pytest.fixture
def desk(context):
    return Newsdesk(context)


@pytest.fixture
def day(reader, desk):
    """Someone who reads about tennis and space, on a day with seven main events."""
    cover_the_day(desk)
    return reader
