"""Describes a maze as a whole, and a search step by step."""
