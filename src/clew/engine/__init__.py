"""Compiled searches that know only integers and arrays."""
