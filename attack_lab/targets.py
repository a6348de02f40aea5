"""Whom to attack in a rating table."""

import numpy as np

from attack_lab.arrays import Ints
from attack_lab.tables.reader import Table
from pria.errors import InputError


def attackable(table: Table) -> Ints:
    """An attacker needs one rating to start from and one to find."""
    users = np.flatnonzero(table.profiles.sizes >= 2)
    if not len(users):
        raise InputError(
            f"No user in {table.name} has two ratings, so there is nothing to attack. "
            "Check that its columns are user, item and rating."
        )
    return users


def at_most(count: int, users: Ints, rng: np.random.Generator) -> Ints:
    return users if len(users) <= count else np.sort(rng.choice(users, count, replace=False))
