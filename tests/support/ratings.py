"""Made-up ratings and click logs for the attack lab, and its command."""

import json
import subprocess
import sys

import numpy as np

from attack_lab.knn.profiles import Profiles


def profiles_of(users, item_count):
    cells = [(row, *entry) for row, user in enumerate(users) for entry in user.items()]
    return Profiles.of(*np.array(cells, int).reshape(-1, 3).T, (len(users), item_count))


def as_dicts(profiles):
    rows = (profiles.take(np.array([row])) for row in range(len(profiles)))
    return [dict(zip(row.items.tolist(), row.ratings.tolist(), strict=True)) for row in rows]


def write_ratings(path, users, items, ratings):
    """About that many ratings in MovieLens 1M's layout, with its kind of skew."""
    rng = np.random.default_rng(0)
    popularity, activity = rng.lognormal(0, 1.3, items), rng.lognormal(0, 1, users)
    sizes = np.clip(np.rint(activity * ratings / activity.sum()), 2, items * 0.7).astype(int)
    with path.open("w") as file:
        for user, size in enumerate(sizes, start=1):
            chosen = rng.choice(items, size, replace=False, p=popularity / popularity.sum())
            stars = rng.choice(5, size, p=[0.06, 0.11, 0.26, 0.35, 0.22]) + 1
            rows = zip(chosen + 1, stars, strict=True)
            file.writelines(f"{user}::{item}::{star}::978300760\n" for item, star in rows)
    return path


def write_click_log(folder, readers=90):
    """A third of the readers follow health; the rest, only sport and travel."""
    rng = np.random.default_rng(0)
    words = {"health": "insulin asthma", "sports": "goal derby", "travel": "beach ferry"}
    news = [
        f"{section}{number}\t{section}\t\tNew {text.split()[number % 2]} story in brief\t\t\t\t\n"
        for section, text in words.items()
        for number in range(40)
    ]
    impressions = []
    for reader in range(readers):
        sections = ["sports", "travel" if reader % 3 else "health"]
        read = [f"{name}{n}" for name in sections for n in rng.choice(40, 5, replace=False)]
        shown = f"{read.pop()}-1 sports0-0"
        impressions.append(
            f"{reader}\tU{reader}\t11/9/2019 6:42:51 PM\t{' '.join(read)}\t{shown}\n"
        )
    (folder / "news.tsv").write_text("".join(news))
    (folder / "behaviors.tsv").write_text("".join(impressions))
    return folder


def lab(*arguments, check=True, input="", **options):
    command = [sys.executable, "-m", "attack_lab", *map(str, arguments)]
    result = subprocess.run(
        command, capture_output=True, text=True, timeout=300, input=input, **options
    )
    assert "Traceback" not in result.stderr and "Warning" not in result.stderr, result.stderr
    assert not check or result.returncode == 0, result.stderr
    return result


def lab_json(*arguments, **options):
    return json.loads(lab(*arguments, "--json", **options).stdout)
