"""`make site`: gather Pyodide, the libraries, our package and the page into one static folder."""

import json
import re
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from ...api import read_transcript
from . import characters

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

PYODIDE = "pyodide@314.0.8"
PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:")
WHEELS = (
    "charset-normalizer==3.5.3",
    "defusedxml==0.7.1",
    "eventsourcing==9.5.6",
    "jinja2==3.1.6",
    "msgspec==0.23.0",
    "tomli==2.5.0",
    "typing-extensions==4.16.0",
)
MARKUPSAFE = "markupsafe==3.0.4"  # It has no wheel for a browser, but works without its C.

RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
FROM_THE_VIEWER = ("theme.css", "dom.js")
OURS = ("api.py", "domain", "projections", "referee", "fixtures/amendments", "fixtures/wiki")
BRIDGE = ("answers.py", "bridge.py", "dropped.py", "results.py", "wording.py")
UNUSED = (
    "__pycache__", "bin", "cli", "tests", "*.pyi", "*.c", "*.h", "py.typed", "RECORD", "METADATA",
    "simulation", "*postgres.py", "download.py", "dcb",
)  # fmt: skip


def build(site: Path) -> None:
    """Everything but index.html is under a digest of itself, so no cache can mix two builds."""
    earlier = _earlier_builds(site)
    if (site / "index.html").exists() and not earlier:
        sys.exit(f"{site} has an index.html that would be lost; name a new folder")
    downloads = _downloads()
    with TemporaryDirectory() as scratch:
        packages, files = Path(scratch, "packages"), Path(scratch, "files")
        _gather(downloads / "wheels", packages)
        files.mkdir()
        _run("node", HERE / "compile.mjs", downloads / "package", packages, files)
        page = [path for kind in ("js", "css") for path in HERE.glob(f"*.{kind}")]
        page += [ROOT / "referee/exports/pages/assets" / name for name in FROM_THE_VIEWER]
        for path in [*page, *(downloads / "package" / name for name in RUNTIME)]:
            shutil.copyfile(path, files / path.name)
        lock = json.loads((downloads / "package" / "pyodide-lock.json").read_bytes())
        (files / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))
        folder = _digest(files)
        for old in earlier:
            shutil.rmtree(old)
        shutil.copytree(files, site / folder)
    (site / "index.html").write_text(_index(folder, [path.name for path in page]), "utf-8")


def _earlier_builds(site: Path) -> list[Path]:
    """Only these are removed, since a host may need files of its own there, such as .git."""
    return [path.parent for path in site.glob(f"{'[0-9a-f]' * 12}/packages.zip")]


def _downloads() -> Path:
    """The folder of what is pinned, fetched only if these pins are new."""
    pins = sha256(repr((PYODIDE, PLATFORM, WHEELS, MARKUPSAFE)).encode()).hexdigest()[:12]
    folder = ROOT / "build" / f"site-{pins}"
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            _run("npm", "pack", "--loglevel=error", "--pack-destination", scratch, PYODIDE)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                for member in filter(tarfile.TarInfo.isfile, archive):
                    member.name = f"package/{Path(member.name).name}"
                    archive.extract(member, draft)
            pip = (sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target")
            _run(*pip, draft / "wheels", MARKUPSAFE)
            for compiled in (draft / "wheels").glob("markupsafe/_speedups*"):
                compiled.unlink()
            _run(*pip, draft / "wheels", *PLATFORM, *WHEELS)
            draft.rename(folder)
    return folder


def _gather(wheels: Path, packages: Path) -> None:
    """The site-packages of the page's Python."""
    unused, ours = shutil.ignore_patterns(*UNUSED), packages / "boardgamia"
    shutil.copytree(wheels, packages, ignore=unused)
    for name in [*OURS, *(f"interfaces/browser/{name}" for name in BRIDGE)]:
        (ours / name).parent.mkdir(parents=True, exist_ok=True)
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, ours / name, ignore=unused)
        else:
            shutil.copyfile(ROOT / name, ours / name)
    shutil.copyfile(HERE / "characters.py", packages / "unicodedata2.py")
    (packages / "unicodedata2.json").write_text(json.dumps(characters.table()))
    # A folder's cache is sealed with the source beside it, and the site has only bytecode.
    (ours / "referee/follow/source.digest.py").write_text(f"# {_digest(packages)}\n")


def _index(folder: str, names: list[str]) -> str:
    """A frame inherits the page's policy, which must therefore allow the viewer's inline parts."""
    page = (HERE / "index.html").read_text("utf-8")
    viewer = "".join(read_transcript("").export("html"))
    for kind in ("script", "style"):
        allowed = re.findall(rf"{kind}-src \S*?(sha256-[\w+/=]+)", viewer)[0]
        page = page.replace(f"{{{{ viewer_{kind}s }}}}", f"'{allowed}'")
    for name in names:
        page = page.replace(f'="{name}"', f'="{folder}/{name}"')
    return page


def _digest(folder: Path) -> str:
    digest = sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def _run(*command: str | Path) -> None:
    if not shutil.which(command[0]):
        sys.exit(f"building the site needs {command[0]}; install Node.js and npm")
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr[-3000:]}")


if __name__ == "__main__":
    build(Path(sys.argv[1]))
    print(f"Built {sys.argv[1]}. To try it: python3 -m http.server -b 127.0.0.1 -d {sys.argv[1]}")
