"""A maze of blocks: cells that are open or blocked, and may each have a cost."""

import math
from collections.abc import Sequence
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clew.engine.frontiers import MAX_BUCKET_PRICE
from clew.engine.guides import Compass, Guide
from clew.engine.rules import Model, Steps, is_winding
from clew.engine.runtime import compiled_methods
from clew.errors import InputError, quote
from clew.mazes.base import Cost, check_sum, frozen
from clew.mazes.board import Board, Cell, box_around, straight_exits
from clew.mazes.directions import DELTAS, STRAIGHT, offsets
from clew.mazes.tables import number_table, refuse

# How many of the two cells beside a diagonal move must be open.
DIAGONAL_RULES = {"never": 3, "clear": 2, "cut": 1, "always": 0}


@compiled_methods
class Terrain(NamedTuple):
    """Steps whose price is multiplied by the toll of the cell entered."""

    steps: Steps
    tolls: NDArray[Any]
    backward: bool  # Followed in reverse, a move enters the cell that the search leaves.

    def degree(self, state: int) -> int:
        return self.steps.degree(state)

    def move(self, state: int, direction: int) -> int:
        return self.steps.move(state, direction)

    def price(self, state: int, direction: int, child: int, spent: float) -> float:
        toll: float = self.tolls[state if self.backward else child]
        return toll * self.steps.prices[direction]


class _Tolls(NamedTuple):
    table: NDArray[Any] | None  # None where every open cell costs the same.
    lowest: Cost
    highest: Cost


class Grid(Board):
    """Cells that are open or blocked, where a true value in `walls` is a wall.

    Entering a cell costs `costs[cell]` (1 by default; `inf` is a wall), times
    `diagonal_cost` on a diagonal. `diagonal` says when such a move is allowed: "never",
    "clear" (both cells beside it are open), "cut" (at least one is) or "always".

    >>> Grid([[0, 1], [0, 0]], costs=[[1, 1], [5, 2]]).neighbors((1, 0))
    [((0, 0), 1), ((1, 1), 2)]
    """

    kind = "grid"

    def __init__(
        self,
        walls: ArrayLike | None = None,
        *,
        costs: ArrayLike | None = None,
        diagonal: str = "never",
        diagonal_cost: float = math.sqrt(2),
        start: Any = None,
        goal: Any = None,
    ) -> None:
        if not isinstance(diagonal, str) or diagonal not in DIAGONAL_RULES:
            raise InputError(
                f"There is no diagonal rule {quote(diagonal)}; use never, clear, cut or always."
            )
        self._diagonal = diagonal
        self._diagonal_cost = _checked_diagonal_cost(diagonal_cost)
        self._walls, self._costs = _checked_tables(walls, costs)
        self._integral = (self._costs is None or self._costs.dtype.kind != "f") and (
            diagonal == "never" or isinstance(self._diagonal_cost, int)
        )
        super().__init__(self._walls.shape)
        self._set_ends(start, goal)

    @property
    def walls(self) -> NDArray[np.bool_]:
        """True for each blocked cell, those of infinite cost included."""
        return self._walls.view()

    @property
    def costs(self) -> NDArray[Any] | None:
        """The cost of entering each cell, or None if none were given."""
        return None if self._costs is None else self._costs.view()

    @property
    def diagonal(self) -> str:
        """When a diagonal move is allowed."""
        return self._diagonal

    @property
    def diagonal_cost(self) -> Cost:
        """What a diagonal move multiplies a cell's cost by."""
        return self._diagonal_cost

    def neighbors(self, position: Cell) -> list[tuple[Cell, Cost]]:
        row, col = self._checked(position, "position")
        found = []
        for down, across in STRAIGHT if self._diagonal == "never" else DELTAS.values():
            there = (row + down, col + across)
            if not self._holds(*there) or self._walls[there]:
                continue
            cost = 1 if self._costs is None else self._costs.item(there)
            if down and across:
                beside = (not self._walls[row + down, col]) + (not self._walls[row, col + across])
                if beside < DIAGONAL_RULES[self._diagonal]:
                    continue
                cost *= self._diagonal_cost
            found.append((there, cost if self._integral else float(cost)))
        return found

    def _is_wall(self, cell: Cell) -> bool:
        return bool(self._walls[cell])

    def _data(self) -> tuple[Any, ...]:
        return self._walls, self._costs, self._diagonal, self._diagonal_cost

    @cached_property
    def _tolls(self) -> _Tolls:
        """The costs in the narrowest form that is exact, with a harmless value on each wall."""
        if self._costs is None or self._walls.all():
            return _Tolls(None, 1, 1)
        table = self._costs
        if self._walls.any():
            table = np.where(self._walls, table.flat[self._walls.argmin()], table)
        lowest, highest = table.min().item(), table.max().item()
        if highest <= MAX_BUCKET_PRICE:
            narrow = table.astype(np.uint8)
            if table.dtype.kind != "f" or (narrow == table).all():
                table, lowest, highest = narrow, int(lowest), int(highest)
        if lowest == highest:
            return _Tolls(None, lowest, highest)
        if table.dtype != np.uint8:
            check_sum(highest, highest, whole=table.dtype.kind != "f")
            table = table.astype(np.float64 if table.dtype.kind == "f" else np.int64, copy=False)
        return _Tolls(frozen(table.ravel()), lowest, highest)

    @cached_property
    def _forward(self) -> Model:
        table, lowest, highest = self._tolls
        scales: list[Cost] = [1] * 4 + [self._diagonal_cost] * 4 * (self._diagonal != "never")
        cheapest, dearest = lowest * min(scales), highest * max(scales)
        # Float costs that are all small whole numbers are searched as integers, in buckets.
        no_fractions = isinstance(lowest, int) and isinstance(scales[-1], int)
        whole = self._integral or (no_fractions and dearest <= MAX_BUCKET_PRICE)
        check_sum(self._greatest_sum() * max(scales), highest, whole)

        number = int if whole else float
        prices = tuple(number(scale * (lowest if table is None else 1)) for scale in scales)
        steps = Steps(self._exits().ravel(), offsets(self._cols, len(scales)), prices)
        rule = steps if table is None else Terrain(steps, table, backward=False)
        return Model(
            rule, self._walls.size, len(scales), cheapest, dearest, whole, is_winding(steps)
        )

    def _greatest_sum(self) -> float:
        """A route enters each cell once, and a search looks one move and an estimate further."""
        table, lowest, highest = self._tolls
        total = float(highest) * self._walls.size
        if table is not None and total > 2**53:  # Only then is a closer bound worth a pass.
            with np.errstate(over="ignore"):
                total = float(table.sum(dtype=np.float64, where=~self._walls.ravel()))
        return total + highest + float(lowest) * sum(self.shape)

    @property
    def _backward(self) -> Model:
        model = self._forward
        if isinstance(model.rule, Terrain):
            return model._replace(rule=model.rule._replace(backward=True))
        return model

    @property
    def _two_way(self) -> bool:
        return True

    @cached_property
    def _open(self) -> NDArray[np.bool_]:
        return ~self._walls.ravel()

    def _exits(self) -> NDArray[np.uint8]:
        floor = (~self._walls).view(np.uint8)
        exits = straight_exits(floor[:-1] & floor[1:], floor[:, :-1] & floor[:, 1:])
        if self._diagonal == "never":
            return exits
        # Each 2 × 2 square has two diagonals, and each runs beside the other's cells.
        nw, ne, sw, se = floor[:-1, :-1], floor[:-1, 1:], floor[1:, :-1], floor[1:, 1:]
        needed = DIAGONAL_RULES[self._diagonal]
        rising = sw & ne & (nw + se >= needed)
        falling = nw & se & (ne + sw >= needed)
        exits[1:, :-1] |= rising * 16
        exits[:-1, :-1] |= falling * 32
        exits[:-1, 1:] |= rising * 64
        exits[1:, 1:] |= falling * 128
        return exits

    def _guide(self, goals: Sequence[Cell]) -> Guide:
        # Two straight moves can stand in for a diagonal, and a zigzag for straight moves.
        diagonal = 2 if self._diagonal == "never" else min(self._diagonal_cost, 2)
        long_side = self._tolls.lowest * min(diagonal, 1)
        short_side = self._tolls.lowest * max(diagonal - 1, 0)
        if not self._forward.whole:
            # Rounding would break A*'s ties at random. This breaks them toward the goal, and
            # can cost a route at most the same factor, which is within a tie.
            nudge = 1 + 2**-41 if self._tolls.table is None else 1.0
            long_side, short_side = long_side * nudge, short_side * nudge
        return Compass(self._cols, box_around(goals), long_side, short_side)


def _checked_diagonal_cost(value: Any) -> Cost:
    """The cost as an int if it is whole, since then no move is fractional."""
    if not isinstance(value, Real) or value <= 0 or not value < 2**53:
        raise InputError(
            f"The diagonal cost {quote(value)} is not allowed; use a number above 0 and below 2^53."
        )
    return int(float(value)) if float(value).is_integer() else float(value)


def _checked_tables(walls: Any, costs: Any) -> tuple[NDArray[np.bool_], NDArray[Any] | None]:
    """The grid's own copies of its walls and costs."""
    if walls is None and costs is None:
        raise InputError("A Grid has neither walls nor costs; give at least one of them.")
    blocked = None
    if walls is not None:
        table = number_table(walls, "walls")
        if table.dtype.kind == "f":
            refuse(table, np.isnan(table), "wall value", "use 0 for floor and 1 for a wall")
        blocked = table.astype(bool, order="C")
        if costs is None:
            return frozen(blocked), None
    table = number_table(costs, "costs")
    if blocked is None:
        blocked = np.zeros(table.shape, bool)
    elif blocked.shape != table.shape:
        raise InputError(
            f"The walls have shape {blocked.shape} and the costs {table.shape}; make them agree."
        )
    if table.dtype.kind == "b":
        raise InputError("The costs are true or false, not numbers; pass them as walls instead.")
    table = table.astype(np.float64 if table.itemsize > 8 else table.dtype, order="C")
    if not table.min() > 0:
        refuse(table, ~((table > 0) | blocked), "cost", "use a number above 0, or inf for a wall")
    if table.dtype.kind == "f":
        blocked |= np.isinf(table)
    return frozen(blocked), frozen(table)
