"""What a search asks of a movement rule, and the rule that most boards use."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from clew.engine.runtime import compiled_methods


class Rule(Protocol):
    """A named tuple of arrays that says where each state leads, and at what price."""

    def degree(self, state: int) -> int:
        """How many directions there are to try."""

    def move(self, state: int, direction: int) -> int:
        """The state that a direction leads to, or `state` itself where it is closed.

        A search has reached the state it stands on, so its test for a state seen before
        also catches a closed direction, and it has one branch fewer to mispredict.
        """

    def price(self, state: int, direction: int, child: int, spent: float) -> float:
        """The cost of that move, made after `spent`. Starting later never means ending sooner."""


class Model(NamedTuple):
    """A rule, with the facts that decide which search suits it."""

    rule: Rule
    size: int  # How many states there are.
    max_degree: int
    lowest: float  # Bounds on the price of a move.
    highest: float
    whole: bool  # Whether the rule's prices are integers.
    winding: bool = False  # Whether it is all corridors, where an estimate is no help.

    @property
    def even(self) -> bool:
        return self.lowest == self.highest


@compiled_methods
class Steps(NamedTuple):
    """Moves between neighbouring cells, priced by direction."""

    exits: NDArray[np.uint8]  # Per state, one bit for each open direction.
    offsets: tuple[int, ...]  # Per direction, what it adds to the state.
    prices: tuple[float, ...]

    def degree(self, state: int) -> int:
        return len(self.offsets)

    def move(self, state: int, direction: int) -> int:
        return state + self.offsets[direction] * (int(self.exits[state]) >> direction & 1)

    def price(self, state: int, direction: int, child: int, spent: float) -> float:
        return self.prices[direction]


def is_winding(steps: Steps) -> bool:
    """Whether a sample of the cells have about two exits each, as in a maze with few loops."""
    sample = steps.exits[:: len(steps.exits) // 2048 | 1]
    return bool(np.count_nonzero(np.unpackbits(sample)) <= 2.2 * np.count_nonzero(sample))
