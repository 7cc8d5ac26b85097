"""How each library is set up and asked. Where one offers several ways, all are tried.

`routes` maps a variant's name to a function from two cells to a path, and `fields` to a
function from a cell to every cell's distance from it.
"""

import math
from functools import partial

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from scipy import sparse
from scipy.sparse import csgraph
from w9_pathfinding import envs, pf

import clew


def open_moves(board, down, across):
    """Whether each cell can make a move, without cutting a corner."""
    floor = np.pad(~board.walls, 1)
    rows, cols = board.walls.shape
    allowed = ~board.walls
    for r, c in (down, across), (down, 0), (0, across):
        allowed &= floor[1 + r : 1 + r + rows, 1 + c : 1 + c + cols]
    return allowed


MOVES = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]


class Clew:
    name = "clew"

    def __init__(self, board):
        diagonal = "clear" if board.diagonal else "never"
        grid = clew.Grid(board.walls, costs=board.costs, diagonal=diagonal)
        cell = divmod(int(board.walls.argmin()), board.walls.shape[1])
        clew.reachable(grid, cell, cell)  # Move tables are built on first use; count them here.
        self.routes = {"auto": lambda start, goal: clew.solve(grid, start, goal).array}
        self.fields = {"auto": lambda source: clew.distances(grid, source=source)}


class Pyastar2d:
    name = "pyastar2d"

    def __init__(self, board):
        weights = board.weights(np.inf, np.float32)
        self.routes = {"A*": partial(pyastar2d.astar_path, weights, allow_diagonal=board.diagonal)}
        self.fields = {}


class Dijkstra3d:
    name = "dijkstra3d"

    def __init__(self, board):
        # It wants Fortran order, which the transpose is without a copy.
        weights, floor = board.weights(np.inf, np.float32).T, ~board.walls.T
        route = partial(dijkstra3d.dijkstra, weights, connectivity=4)
        ways = {
            "Dijkstra": route,
            "A*": partial(route, compass=True),
            "bidirectional": partial(route, bidirectional=True),
        }
        if board.costs is None:
            ways["binary"] = partial(dijkstra3d.binary_dijkstra, floor, connectivity=4)
        if board.diagonal:
            places = (0, 1, 2, 3, 6, 7, 8, 9)  # Bits 4 and 5 are for a third axis.
            moves = zip(places, MOVES, strict=True)
            bits = sum(open_moves(board, y, x).astype(np.uint32) << bit for bit, (x, y) in moves)
            options = {"connectivity": 8, "voxel_graph": bits.T}
            ways = {
                "Dijkstra": partial(dijkstra3d.dijkstra, weights, anisotropy=(1, 1, 1), **options),
                "binary": partial(
                    dijkstra3d.binary_dijkstra, floor, euclidean_metric=True, **options
                ),
            }
        self.routes = {name: partial(self.route, way) for name, way in ways.items()}
        self.fields = {
            "Dijkstra": lambda cell: (
                dijkstra3d.distance_field(weights, cell[::-1], connectivity=4).T
            )
        }

    @staticmethod
    def route(way, start, goal):
        return Swapped(way(start[::-1], goal[::-1]))


class W9:
    name = "w9-pathfinding"

    def __init__(self, board):
        grid = envs.Grid(board.weights(-1, np.float64).tolist())
        searches = [pf.AStar, pf.BiAStar]
        if board.diagonal:
            grid.diagonal_movement = envs.DiagonalMovement.only_when_no_obstacle
            grid.diagonal_movement_cost_multiplier = math.sqrt(2)
        else:
            searches += [pf.BFS, pf.BiBFS] if board.costs is None else [pf.Dijkstra, pf.BiDijkstra]
        self.routes = {each.__name__: partial(self.route, grid, each, {}) for each in searches}
        self.fields = {}

    @staticmethod
    def route(grid, search, finders, start, goal):
        if search not in finders:  # Made once, in a run that is not the fastest of its three.
            finders[search] = search(grid)
        return Swapped(finders[search].find_path(start[::-1], goal[::-1]))


class Swapped:
    """A path of (x, y), which is turned into (row, col) only when checked, off the clock."""

    def __init__(self, path):
        self.path = path

    def __array__(self, dtype=None, copy=None):
        return np.array(self.path).reshape(-1, 2)[:, ::-1]


class Tcod:
    name = "tcod"

    def __init__(self, board):
        self.board, self.costs = board, (~board.walls).view(np.int8)
        if board.costs is not None:
            self.costs = board.weights(0, np.int8)
        self.routes = {"Pathfinder": self.pathfinder}
        self.fields = {"dijkstra2d": self.field}
        if board.diagonal:
            # Its costs are integers, and 1393 / 985 is √2 to seven digits.
            self.graph = tcod.path.CustomGraph(self.costs.shape)
            for move in MOVES:
                condition = open_moves(board, *move)
                price = 1393 if all(move) else 985
                self.graph.add_edge(move, price, cost=self.costs, condition=condition)
            self.graph.set_heuristic(cardinal=985, diagonal=1393)
        else:
            self.graph = tcod.path.SimpleGraph(cost=self.costs, cardinal=1, diagonal=0)
            astar = tcod.path.AStar(self.costs, diagonal=0)
            self.routes["AStar"] = lambda start, goal: [start, *astar.get_path(*start, *goal)]

    def pathfinder(self, start, goal):
        finder = tcod.path.Pathfinder(self.graph)
        finder.add_root(start)
        return finder.path_to(goal)

    def field(self, source):
        field = tcod.path.maxarray(self.costs.shape, np.int32)
        field[source] = 0
        return tcod.path.dijkstra2d(field, self.costs, 1, None, out=field)


class SciPy:
    name = "SciPy"

    def __init__(self, board):
        self.shape = board.walls.shape
        weights = board.weights(0, np.float64).ravel()
        tails, heads, prices = [], [], []
        for down, across in MOVES[: 8 if board.diagonal else 4]:
            tails.append(np.flatnonzero(open_moves(board, down, across)).astype(np.int32))
            heads.append(tails[-1] + down * self.shape[1] + across)
            prices.append(weights[heads[-1]] * math.hypot(down, across))
        entries = np.concatenate(prices), (np.concatenate(tails), np.concatenate(heads))
        self.matrix = sparse.csr_array(entries, shape=(weights.size,) * 2)
        even = board.costs is None and not board.diagonal
        self.routes = {"breadth first" if even else "Dijkstra": partial(self.route, even)}
        self.fields = {"Dijkstra": self.field}

    def route(self, even, start, goal):
        first, last = (row * self.shape[1] + col for row, col in (start, goal))
        if even:
            _, parents = csgraph.breadth_first_order(self.matrix, first)
        else:
            _, parents = csgraph.dijkstra(self.matrix, indices=first, return_predecessors=True)
        path, parents = [last], parents.data
        while path[-1] != first:
            path.append(parents[path[-1]])
        return np.column_stack(np.divmod(path[::-1], self.shape[1]))

    def field(self, source):
        first = source[0] * self.shape[1] + source[1]
        return csgraph.dijkstra(self.matrix, indices=first).reshape(self.shape)


PEERS = [Pyastar2d, Dijkstra3d, W9, Tcod, SciPy]
