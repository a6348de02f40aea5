import pytest

from tests.support.mishaps.run import live


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_promise_8_and_promise_5_hold_through_a_life_of_mishaps(seed):
    done = live(seed, steps=100)
    assert done["crashes"] and done["clock jumps"]
