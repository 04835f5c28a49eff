"""Imports point toward the domain, never in a circle, and heavy libraries load only when needed."""

import ast
import subprocess
import sys
import tomllib
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest
from helpers import ROOT

from boardgamia import api

PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
LAYERS = ["domain", "projections", "referee", "api", "interfaces", "cli", "__main__"]
"""Each may import those before it."""


def sources():
    for layer in LAYERS:
        for path in [*(ROOT / layer).rglob("*.py"), *ROOT.glob(f"{layer}.py")]:
            parts = ("boardgamia", *path.relative_to(ROOT).with_suffix("").parts)
            tree = ast.parse(path.read_text(encoding="utf-8"))
            yield ".".join(parts).removesuffix(".__init__"), (".".join(parts[:-1]), tree)


SOURCES = dict(sources())


def imported(package, tree):
    """Every module named, even inside a function or behind TYPE_CHECKING."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield name if (name := f"{base}.{alias.name}") in SOURCES else base


IMPORTS = {module: set(imported(*source)) for module, source in SOURCES.items()}
OURS = {module: names & SOURCES.keys() for module, names in IMPORTS.items()}


def layer_of(module):
    return module.split(".")[1]


def libraries(module):
    return {name.partition(".")[0] for name in IMPORTS[module]} - {"boardgamia"}


def test_an_import_is_found_wherever_it_hides():
    code = "if TYPE_CHECKING:\n from ..referee import game\ndef f():\n from .state import State"
    found = set(imported("boardgamia.domain", ast.parse(code)))
    assert found == {"boardgamia.referee.game", "boardgamia.domain.state"}


def test_no_import_points_upward():
    assert [
        (module, name)
        for module, names in OURS.items()
        for name in names
        if LAYERS.index(layer_of(name)) > LAYERS.index(layer_of(module))
    ] == []


@pytest.mark.parametrize("layer", ["domain", "projections", "referee", "interfaces"])
def test_there_is_no_circle(layer):
    """A circle through two layers would hold an upward import, so each is checked alone."""
    graph = {module: names for module, names in OURS.items() if layer_of(module) == layer}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


FOLDERS = {
    "domain": ["events", "notation", "rules", "rulings", "transcript"],
    "referee": ["storage", "query", "load", "review", "play", "evidence", "simulation", "exports", "follow"],
}  # fmt: skip
"""Each may import those before it."""


@pytest.mark.parametrize("layer", FOLDERS)
def test_sibling_folders_import_one_way(layer):
    order = FOLDERS[layer]
    assert {path.parent.name for path in (ROOT / layer).glob("*/__init__.py")} == set(order)
    place = {
        module: n
        for n, folder in enumerate(order)
        for module in SOURCES
        if module.split(".")[1:3] == [layer, folder]
    }
    assert [(a, b) for a in place for b in OURS[a] if place.get(b, -1) > place[a]] == []


def test_the_interfaces_use_the_public_api_alone():
    strays = []
    for module, (_, tree) in SOURCES.items():
        if layer_of(module) not in ("interfaces", "cli"):
            continue
        strays += [(module, n) for n in OURS[module] if layer_of(n) not in ("api", "interfaces")]
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module == "api":
                strays += [(module, a.name) for a in node.names if a.name not in api.__all__]
            elif isinstance(node, ast.Attribute) and (owner := ast.unparse(node.value)) != "self":
                private = node.attr.startswith("_") and node.attr not in ("_asdict", "__getitem__")
                if private or (owner == "api" and node.attr not in api.__all__):
                    strays.append((module, ast.unparse(node)))
    assert strays == []


def test_the_domain_is_pure():
    allowed = {"__future__", "collections", "datetime", "difflib", "functools", "itertools", "re"}
    used = set().union(*(libraries(module) for module in SOURCES if layer_of(module) == "domain"))
    assert used <= allowed | {
        "contextlib",
        "contextvars",
        "typing",
        "ast",
        "hashlib",
        "keyword",
        "operator",
        "textwrap",
        "tomli",
        "warnings",
        "typing_extensions",
        "dataclasses",
        "copy",
        "bisect",
        "unicodedata",
        "unicodedata2",
        "msgspec",
        "charset_normalizer",
    }


def test_only_storage_knows_the_eventsourcing_library():
    users = {
        module.rpartition(".")[0] for module in SOURCES if "eventsourcing" in libraries(module)
    }
    assert users == {"boardgamia.referee.storage"}


def test_every_package_is_shipped_but_the_site_which_is_built_from_a_checkout():
    left_out = {package for package, _ in SOURCES.values()} - set(PACKAGES)
    assert left_out == {"boardgamia.interfaces.browser"}


def test_the_api_imports_nothing_heavy():
    code = "import sys, boardgamia.api; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    ours = {"boardgamia.referee.evidence", "boardgamia.referee.simulation"}
    assert not loaded & {"rich", "psycopg", "jinja2", "litestar", "distributed", *ours}


def test_every_public_name_loads():
    assert [name for name in api.__all__ if not hasattr(api, name)] == []
    assert not hasattr(api, "nonesuch")
