"""Turns files, text and Python values into mazes. `reading.py` holds the table of formats."""
