import pytest

from tests.support import killed_messages


@pytest.mark.phone
@pytest.mark.slow
def test_no_event_is_lost_or_applied_twice_when_relay_and_daemon_are_killed(playwright, tmp_path):
    result = killed_messages.run(playwright, tmp_path, messages=20, seed=0, longest_life=3)
    assert (result["events"], result["lost"], result["applied twice"]) == (20, 0, 0)
    assert result["in order"]
    assert result["texts"] + result["pictures"] > 0 == result["damaged"] == result["doubled"]
