import random
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pria.clock import HOUR
from tests.support.mishaps import browsing, commands
from tests.support.mishaps.life import YEAR, Life
from tests.support.web import WebServer

WEIGHTS = {
    browsing.browse: 22,
    browsing.weeks_pass: 4,
    browsing.delete_a_page: 8,
    browsing.delete_a_site: 2,
    browsing.clear_the_last_hours: 3,
    browsing.clear_a_browser: 2,
    browsing.sign_out_of_sync: 2,
    browsing.copy_a_history: 3,
    browsing.put_back_a_copy: 4,
    commands.mark_a_story: 14,
    commands.mute: 1,
    commands.import_links: 4,
    commands.undo_an_import: 3,
    commands.pause_or_resume: 7,
    commands.forget: 2,
    commands.exclude: 1.5,
    commands.let_in_again: 5,
    commands.answer_the_questions: 4,
    commands.erase_the_reading: 0.5,
    commands.back_up: 1,
    commands.restore: 1.5,
    commands.read_the_news: 1.5,
}
CLOCK_JUMPS = 0.4


def live(seed, steps):
    """Checks promises 5 and 8 after each step. Returns how often each thing happened."""
    chance, done, has_browsed = random.Random(seed), Counter(), False
    with (
        TemporaryDirectory() as name,
        WebServer() as web,
        closing(Life(Path(name), chance, web)) as life,
    ):
        life.scan()
        for number in range(steps):
            (step,) = chance.choices(list(WEIGHTS), list(WEIGHTS.values()))
            life.time += HOUR
            # The promise is about single wrong readings: some ordinary use comes between two.
            life.clock_error = 0
            if has_browsed and chance.random() < CLOCK_JUMPS:
                life.clock_error, has_browsed = chance.choice([-5, 5]) * YEAR, False
                done["clock jumps"] += 1
            try:
                step(life)
                life.scan()
                life.expected.check(life.context)
            except Exception as error:
                error.add_note(
                    f"Seed {seed}, step {number}: {step.__name__}, "
                    f"with the clock {life.clock_error // YEAR} years out"
                )
                raise
            has_browsed = step is browsing.browse and not life.clock_error
            done[step.__name__.replace("_", " ")] += 1
        done["crashes"] = life.crashes
    return done
