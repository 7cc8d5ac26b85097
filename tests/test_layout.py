"""Imports point down the layers, and only one module touches Numba."""

import ast
from pathlib import Path

import clew

PACKAGE = Path(clew.__file__).parent
LAYERS = [
    "errors",
    "limits saving",
    "engine",
    "mazes",
    "routing",
    "counting words",
    "analysis",
    "formats drawing",
    "api",
    "cli",
]
HEIGHTS = {name: height for height, layer in enumerate(LAYERS) for name in layer.split()}


def imports():
    for file in PACKAGE.rglob("*.py"):
        tree = ast.parse(file.read_text(encoding="utf-8"))
        for node in ast.walk(tree):
            if getattr(node, "name", "") == "_repr_mimebundle_":  # A notebook's may import upward.
                node.body = []
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                yield from ((file, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = node.module.split(".")
                yield from ((file, [*module, alias.name]) for alias in node.names)


def test_imports_point_down():
    for file, module in imports():
        own = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if module[0] == "clew" and own not in ("__init__", "__main__", module[1]):
            assert HEIGHTS[module[1]] < HEIGHTS[own], f"{file} imports {'.'.join(module)}"


def test_only_the_compiler_imports_numba():
    assert {file.name for file, module in imports() if module[0] == "numba"} == {"compiler.py"}
