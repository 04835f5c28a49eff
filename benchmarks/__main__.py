import compileall
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

GROUPS = (
    "peers",
    "hotspots",
    "scale",
    "amendments",
    "rulings",
    "projections",
    "evidence",
    "habits",
    "following",
    "viewer",
    "pages",
    "browser",
    "service",
)

wanted = sys.argv[1:] or GROUPS
if unknown := set(wanted) - set(GROUPS):
    sys.exit(f"no benchmark {', '.join(unknown)}; there are {', '.join(GROUPS)}")
# As an install does, and as the peers' have been; an editable one may have no bytecode at all.
for source in Path(__file__).resolve().parent.parent.glob("[!.]*"):
    (compileall.compile_dir if source.is_dir() else compileall.compile_file)(source, quiet=1)
print(f"Python {platform.python_version()} on {platform.machine()}")
for group in wanted:
    print(f"\n{group}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        import_module(f"benchmarks.{group}").run(Path(folder))
