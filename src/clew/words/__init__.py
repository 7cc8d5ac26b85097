"""Finds words on a board of letters. docs/words.md describes the methods."""
