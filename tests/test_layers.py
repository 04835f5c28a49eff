"""Imports point toward the domain, and heavy libraries stay where they are needed."""

import ast
import subprocess
import sys
import tomllib

from helpers import ROOT

PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]


def imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        package = path.relative_to(ROOT).parent.parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = package[: len(package) - node.level + 1] if node.level else ()
                yield [*base, *(node.module or "").split(".")][0]


def test_the_domain_is_pure():
    allowed = {"__future__", "collections", "datetime", "difflib", "functools", "itertools", "re"}
    assert set(imports("domain")) <= allowed | {"typing", "msgspec", "domain"}


def test_only_the_store_knows_the_eventsourcing_library():
    folders = {name.split(".")[1] for name in PACKAGES if "." in name}
    assert {folder for folder in folders if "eventsourcing" in set(imports(folder))} == {"store"}


def test_every_package_is_shipped():
    found = (path.parent.relative_to(ROOT).parts for path in ROOT.glob("[!.b]*/**/__init__.py"))
    assert {".".join(("boardgamia", *parts)) for parts in found} <= set(PACKAGES)


def test_the_api_imports_nothing_heavy():
    code = "import sys, boardgamia.api; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"rich", "psycopg", "jinja2", "litestar", "distributed"}
