"""`clew distances`."""

from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from clew.api.routes import distances
from clew.cli import output
from clew.cli.options import output_option, positions, reads_maze
from clew.drawing.media import PICTURES
from clew.drawing.terminal import MAX_ROWS, distance_width, draw_distances, number
from clew.mazes.base import Maze
from clew.mazes.graph import Graph


@click.command("distances")
@reads_maze
@click.option("--to", metavar="R,C", multiple=True, help="Measure to here; by default, the goals.")
@click.option("--source", metavar="R,C", multiple=True, help="Measure from here instead.")
@output_option(PICTURES, "Draw the distances as a heat map, in place of the table.")
def command(
    maze: Maze, as_json: bool, to: tuple[str, ...], source: tuple[str, ...], file_out: str | None
) -> int:
    """Give every position's least cost to a goal. # is a wall, and - has no route."""
    field = distances(
        maze, to=positions(maze, to, "goal"), source=positions(maze, source, "source")
    )
    output.write_notes(maze.notes)
    if file_out:
        output.write_picture(file_out, maze, heat=field)
    if as_json:
        nodes = maze.nodes if isinstance(maze, Graph) else None
        output.write_json({"distances": field.tolist(), "nodes": nodes}, maze.notes)
    elif file_out or (output.on_terminal() and not _fits(field)):
        advice = " The table is too big to show here; send it to a file, or use --json or -o."
        print(
            f"{np.count_nonzero(field >= 0)} of {field.size} positions have a route, and the "
            f"farthest costs {number(field.max().item())}.{'' if file_out else advice}"
        )
    else:
        output.write_drawing(draw_distances(maze, field))
    return output.FOUND


def _fits(field: NDArray[Any]) -> bool:
    if len(field) > MAX_ROWS or field[0].size > output.width():
        return False
    return field.ndim == 1 or (distance_width(field) + 1) * field.shape[1] <= output.width() + 1
