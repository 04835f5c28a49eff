"""Prints pip constraints that hold each dependency at the lowest version in pyproject.toml."""

import re
import sys
import tomllib
from itertools import chain
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in chain(project["dependencies"], *project["optional-dependencies"].values()):
    if found := re.match(r"([\w.-]+)(?:\[.*\])?>=([\d.]+)", requirement):
        print(f"{found[1]}=={found[2]}")
    elif not requirement.startswith(project["name"]):
        sys.exit(f"pyproject.toml gives {requirement} no lower bound")
