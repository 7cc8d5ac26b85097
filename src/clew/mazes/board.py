"""What the mazes on a rectangle of cells share. A cell's state is its number in row order."""

from collections.abc import Iterable, Mapping, Sequence, Set
from operator import index
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from clew.errors import InputError, quote
from clew.mazes.base import Maze

Cell: TypeAlias = tuple[int, int]


class Board(Maze):
    """A maze whose positions are `(row, col)`. By default it runs from corner to corner."""

    _start: Cell

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._rows, self._cols = shape
        self._start = (0, 0)
        self._goals = ((self._rows - 1, self._cols - 1),)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._rows, self._cols

    def _is_wall(self, cell: Cell) -> bool:
        return False

    def _holds(self, row: int, col: int) -> bool:
        return 0 <= row < self._rows and 0 <= col < self._cols

    def _checked(self, position: object, role: str) -> Cell:
        cell = as_cell(position, role)
        if not self._holds(*cell):
            raise InputError(
                f"The {role} {quote(cell)} is off the board; rows run from 0 to {self._rows - 1} "
                f"and columns from 0 to {self._cols - 1}."
            )
        if self._is_wall(cell):
            raise InputError(f"The {role} {cell} is on a wall; choose an open cell.")
        return cell

    def _listed(self, given: Any) -> Iterable[Any]:
        if isinstance(given, np.ndarray):
            return given.tolist() if given.ndim == 2 else [given]
        if not isinstance(given, Iterable) or isinstance(given, str | bytes):
            return [given]
        items = given if isinstance(given, tuple | list | Set) else tuple(given)
        first = next(iter(items), ())
        return items if isinstance(first, Iterable) and not isinstance(first, str) else [items]

    def _state(self, position: Cell) -> int:
        return position[0] * self._cols + position[1]

    def _cells(self, states: NDArray[np.int32]) -> NDArray[np.int64]:
        cells = np.empty((len(states), 2), np.int64)
        rows = states // self._cols
        cells[:, 0], cells[:, 1] = rows, states - rows * self._cols
        return cells

    def _positions(self, states: NDArray[np.int32]) -> list[Cell]:
        rows, cols = self._cells(states).T.tolist()
        return list(zip(rows, cols, strict=True))

    def _field(self, costs: NDArray[Any], ends: Sequence[Cell], backward: bool) -> NDArray[Any]:
        return super()._field(costs, ends, backward).reshape(self.shape)

    def __repr__(self) -> str:
        goals = self._goals[0] if len(self._goals) == 1 else f"{len(self._goals)} goals"
        return f"<{type(self).__name__} {self._rows} × {self._cols}, {self._start} to {goals}>"


def as_cell(position: Any, role: str) -> Cell:
    """Any pair of integers, as a tuple of Python ints."""
    try:
        row, col = position
        if type(position) is tuple or not isinstance(position, Set | Mapping | bytes):
            return index(row), index(col)
    except (TypeError, ValueError):
        pass
    raise InputError(
        f"The {role} {quote(position)} is not a position; give (row, col) as integers."
    )


def box_around(cells: Sequence[Cell]) -> tuple[int, int, int, int]:
    """The top, left, bottom and right of the smallest rectangle that holds the cells."""
    rows, cols = zip(*cells, strict=True)
    return min(rows), min(cols), max(rows), max(cols)


def straight_exits(down: NDArray[Any], across: NDArray[Any]) -> NDArray[Any]:
    """Each cell's exit bits, from a 1 where a cell is joined to the next one down or across."""
    exits = np.zeros((across.shape[0], down.shape[1]), down.dtype)
    # NumPy multiplies bytes several times faster than it shifts them.
    exits[1:] = down
    exits[:, :-1] |= across * 2
    exits[:-1] |= down * 4
    exits[:, 1:] |= across * 8
    return exits
