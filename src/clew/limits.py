"""The sizes past which clew refuses its input, before it allocates anything."""

from clew.errors import LimitError

# Four layers of a board this size still number their states in 32 bits.
MAX_CELLS = 500_000_000
MAX_EDGES = 500_000_000
MAX_FILE_BYTES = 1 << 30
MAX_LINES = 20_000_000
MAX_NESTING = 32


def check_cells(rows: int, cols: int) -> None:
    """Refuse a board with too many cells."""
    if rows * cols > MAX_CELLS:
        raise LimitError(
            f"A board of {rows:,} × {cols:,} is past the limit of {MAX_CELLS:,} cells; "
            "use a smaller one."
        )
