"""One revision of a wiki page, by whichever route it comes."""

import re
from datetime import datetime

from msgspec import Struct

from ....domain.errors import NotFoundError, quote

_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[:?([^]|#\n]+)", re.IGNORECASE)


class Revision(Struct, frozen=True):
    """`editor` and `text` are None where the wiki hides them. `diff` is the edit's address."""

    id: int
    time: datetime | None
    editor: str | None
    text: str | None
    diff: str | None = None
    summary: str = ""
    parent: int = 0  # The id of the revision before it, if that is known.
    title: str = ""  # Its page's, when it was read.
    page_id: int = 0
    after_gap: bool = False  # Some revisions just before it are missing.


def editor_named(user: str | None) -> str | None:
    """An editor who was imported from another wiki, `oldwiki>Bob`, is Bob."""
    return (user or "").rpartition(">")[2] or None


def redirect_in(text: str | None) -> str | None:
    """The title that a page sends its reader on to, if it is a `#REDIRECT`."""
    found = _REDIRECT.match(text or "")
    return found[1].strip() if found else None


def only_a_redirect(title: str, target: str) -> NotFoundError:
    return NotFoundError(
        f"{quote(title)} is only a redirect, as the page was moved to {quote(target)}; "
        "export that page, or give its title with --page"
    )
