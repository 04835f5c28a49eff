"""Writes the site's two archives of bytecode, so that a phone has nothing to compile.

It runs under Pyodide, in the folders that compile.mjs mounts.
"""

import marshal
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNUSED = {
    "__hello__", "__phello__", "_pydatetime", "_pyio", "_pyrepl", "antigravity", "bdb", "cProfile",
    "cmd", "compileall", "configparser", "ctypes", "doctest", "filecmp", "fileinput", "ftplib",
    "getpass", "http", "imaplib", "mailbox", "modulefinder", "multiprocessing", "netrc",
    "optparse", "pdb", "pickletools", "plistlib", "poplib", "profile", "pstats", "pty", "pyclbr",
    "pydoc", "sched", "shelve", "smtplib", "socketserver", "symtable", "tabnanny", "tarfile",
    "this", "timeit", "tomllib", "trace", "unittest", "wave", "wsgiref", "xmlrpc", "zipapp",
}  # fmt: skip
READ_THEIR_DOCSTRINGS = ("boardgamia/", "_pyodide/", "pyodide/")


def write(path: str, files: Iterable[tuple[str, bytes]]) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in files:
            if name.endswith(".py") and not name.endswith(".digest.py"):
                level = 0 if name.startswith(READ_THEIR_DOCSTRINGS) else 2
                code = compile(data, name, "exec", dont_inherit=True, optimize=level)
                name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)


if __name__ == "__main__":
    with ZipFile("/runtime/python_stdlib.zip") as stdlib:
        used = (n for n in stdlib.namelist() if n.split("/")[0].removesuffix(".py") not in UNUSED)
        write("/out/python_stdlib.zip", ((name, stdlib.read(name)) for name in used))
    paths = sorted(path for path in Path("/packages").rglob("*") if path.is_file())
    write("/out/packages.zip", ((str(p.relative_to("/packages")), p.read_bytes()) for p in paths))
