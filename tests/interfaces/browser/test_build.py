import shutil

import pytest
from helpers import needs

from boardgamia.interfaces.browser.build import build


def test_someone_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="would be lost"):
        build(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.slow
def test_a_rebuild_removes_only_the_earlier_build(tmp_path):
    needs(shutil.which("npm"), "no npm on PATH")
    for name in ("0123456789ab/packages.zip", "index.html", ".git/HEAD", "CNAME"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("earlier")
    build(tmp_path)
    (packages,) = tmp_path.glob("*/packages.zip")
    assert f"{packages.parent.name}/page.js" in (tmp_path / "index.html").read_text("utf-8")
    assert [(tmp_path / name).read_text() for name in (".git/HEAD", "CNAME")] == ["earlier"] * 2
