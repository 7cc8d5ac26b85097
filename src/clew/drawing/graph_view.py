"""The shapes that show a graph: its nodes with their labels, and its edges with their weights."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.drawing import shapes
from clew.drawing.graph_layout import layout
from clew.drawing.page import Panel
from clew.drawing.shading import Shading, brief, label_of
from clew.drawing.shapes import GOAL, INK, MUTED, PAPER, ROUTE, START, Shape
from clew.errors import LimitError
from clew.mazes.base import Position
from clew.mazes.graph import Graph

MAX_NODES, MAX_EDGES = 20_000, 100_000
_MAX_LABELLED, _MAX_WEIGHED, _LONGEST_LABEL = 200, 300, 24
_EDGE = "#a8b0bc"


class GraphView:
    def __init__(self, maze: Graph, side: int) -> None:
        size, edges = len(maze.nodes), len(maze._weights)
        if size > MAX_NODES or edges > MAX_EDGES:
            raise LimitError(
                f"A graph of {size:,} nodes and {edges:,} edges is past a picture's limit of "
                f"{MAX_NODES:,} nodes and {MAX_EDGES:,} edges; draw a part of it."
            )
        self._maze, self._labelled = maze, size <= _MAX_LABELLED
        self._radius = 17 if size <= 40 else 12 if self._labelled else 3.5
        self._labels = [_shortened(str(node)) if self._labelled else "" for node in maze.nodes]
        lengths = [shapes.text_width(label, 0.85 * self._radius) for label in self._labels]
        self._halves = np.maximum(np.array(lengths) / 2 + 0.5 * self._radius, self._radius)

        points = layout(size, maze._tails, maze._heads)
        crowding = max(1, (size / (1 + points.max(axis=0)).prod()) ** 0.5)
        unit = (4.5 * self._radius + 2 * self._halves.max()) * crowding
        unit = min(unit, (3 if self._labelled else 2) * side / max(points.max(), 1))
        margin = np.array([self._halves.max() + 8, 2.2 * self._radius])
        self._points = points * unit + margin
        self._width, self._height = np.ceil(self._points.max(axis=0) + margin).astype(int).tolist()

    def panel(
        self,
        shading: Shading,
        start: Position | None,
        goals: Sequence[Position],
        path: NDArray[Any] | None = None,
        phase: int = 0,
    ) -> Panel:
        """`path` is states."""
        maze, radius = self._maze, self._radius
        drawn, stops = list(self._edges), [] if path is None else path.tolist()
        for tail, head in pairwise(stops):
            drawn += self._edge(tail, head, ROUTE, 4 if self._labelled else 2.5)
        drawn += self._weights
        ends = {maze._state(goal): GOAL for goal in goals}
        ends |= {} if start is None else {maze._state(start): START}
        rings = dict.fromkeys(stops, ROUTE) | ends
        for state, ((x, y), label) in enumerate(zip(self._points, self._labels, strict=True)):
            fill = shading.palette[shading.indices[state]]
            fill = ends.get(state, fill) if len(shading.palette) == 1 else fill
            ring = rings.get(state, MUTED), max(radius / 5, 1.5) if state in rings else radius / 14
            drawn.append(shapes.Box(x, y, 2 * self._halves[state], 2 * radius, radius, fill, *ring))
            if self._labelled:
                drawn.append(shapes.Text(x, y, label, 0.85 * radius, shapes.ink_on(fill)))
                if shading.values is not None:
                    drawn += _tag(x, y - 1.55 * radius, label_of(shading.values.item(state)), INK)
        return Panel(self._width, self._height, drawn)

    @cached_property
    def _lightest(self) -> dict[tuple[int, int], float]:
        """Each pair's lightest edge. An edge from a node to itself is on no route."""
        maze, lightest = self._maze, {}
        tails, heads = maze._tails, maze._heads
        if not maze.directed:
            tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
        edges = zip(maze._weights.tolist(), tails.tolist(), heads.tolist(), strict=True)
        for weight, tail, head in sorted(edges, reverse=True):
            if tail != head:
                lightest[tail, head] = weight
        return lightest

    @cached_property
    def _edges(self) -> list[Shape]:
        width = 1.6 if self._labelled else 0.7
        return [shape for pair in self._lightest for shape in self._edge(*pair, _EDGE, width)]

    @cached_property
    def _weights(self) -> list[Shape]:
        weights = self._lightest
        if not self._labelled or len(weights) > _MAX_WEIGHED or set(weights.values()) <= {1}:
            return []
        drawn = []
        for (tail, head), weight in weights.items():
            curve = self._curve(tail, head)
            # Off the middle, where two edges that cross would put their weights together.
            x, y = curve[20] if len(curve) > 2 else 0.58 * curve[0] + 0.42 * curve[1]
            drawn += _tag(x, y, brief(weight), MUTED)
        return drawn

    def _curve(self, tail: int, head: int) -> NDArray[Any]:
        has_reverse = self._maze.directed and (head, tail) in self._lightest
        return shapes.arc(self._points[tail], self._points[head], 0.8 * self._radius * has_reverse)

    def _edge(self, tail: int, head: int, colour: str, width: float) -> list[Shape]:
        curve = self._curve(tail, head)
        if not self._maze.directed:
            return [shapes.Line(curve, colour, width)]
        dense = np.linspace(curve[0], curve[1], 80) if len(curve) == 2 else curve
        across, down = abs(dense - curve[-1]).T
        beyond = np.maximum(across - self._halves[head] + self._radius, 0)
        clear = dense[np.hypot(beyond, down) > 1.08 * self._radius]
        if len(clear) < 2:
            return []
        head_length = 0.5 * self._radius + 1.5 * width
        return shapes.arrow(
            clear[[0, -1]] if len(curve) == 2 else clear, colour, width, head_length
        )


def _tag(x: float, y: float, text: str, colour: str) -> list[Shape]:
    if not text:
        return []
    box = shapes.Box(x, y, shapes.text_width(text, 12) + 7, 15, 5, PAPER)
    return [box, shapes.Text(x, y, text, 12, colour)]


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 3] + "..."
