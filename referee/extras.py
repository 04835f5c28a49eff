"""Importing what only an optional extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..domain.errors import BoardgamiaError, MalformedError

MODULES = {
    "cluster": ("dask", "distributed"),
    "postgres": ("psycopg", "psycopg_pool"),
    "server": ("litestar", "uvicorn"),
}


@contextmanager
def importing(
    extra: str, purpose: str, failure: type[BoardgamiaError] = MalformedError
) -> Iterator[None]:
    """Turn a failed import into an error that says whether to install or to upgrade the extra."""
    try:
        yield
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError) and error.name in MODULES[extra]:
            raise failure(f"{purpose} needs the extra: pip install '.[{extra}]'") from None
        raise failure(
            f"{purpose} can't load a library: {error}. "
            f"If it is old or damaged, try: pip install --upgrade '.[{extra}]'"
        ) from error
