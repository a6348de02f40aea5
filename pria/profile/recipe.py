"""The settings of the graph and the walk, as measured in docs/recommender.md."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    restart: float = 0.5
    """The chance, at each step, that the walk returns to the seeds."""
    onward: float = 0.6
    """Of the other steps, the share that goes to the news and not to more of the history."""
    meaning: float = 1.0
    """The weight of an average embedding edge."""
    words: float = 10.0
    """The weight of the word edge between two texts with the same words."""
    entities: float = 0.05
    """Of a read's steps within the history, the share that goes to its entities."""
    topics: float = 0.12
    """The same for its topics."""
    core: float = 0.02
    """The share of the seed weight that the core takes before the rest is dealt out."""
    fade: float = 2.0
    """The power by which a read's seed weight falls with age, once it is no longer fresh."""


SHIPPED = Recipe()
