"""Counts, lists and samples paths. docs/counting.md describes the methods."""
