"""A failed import names its true cause."""

import os
from pathlib import Path

import pytest
from helpers import process

USES = {
    "uvicorn": ("serve", "--port", 0),
    "distributed": ("simulate", "--scheduler", "nowhere://"),
    "psycopg": ("games", "--db", "postgresql:///games?host=/nonexistent"),
}


@pytest.mark.parametrize("module", USES)
@pytest.mark.parametrize(
    ("source", "absent", "said"),
    [
        ("raise ModuleNotFoundError(name=__name__)", True, "pip install '.["),
        ("import its_own_need", False, "its_own_need"),
        ("from os import too_new", False, "too_new"),
    ],
)
def test_only_an_absent_extra_is_called_absent(module, source, absent, said):
    Path(f"{module}.py").write_text(source)
    status, _, err = process(*USES[module], env=os.environ | {"PYTHONPATH": str(Path.cwd())})
    err = " ".join(err.split())
    assert (status != 0, "needs the extra" in err, said in err) == (True, absent, True)
