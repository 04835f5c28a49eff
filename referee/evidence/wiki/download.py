"""Fetching an address over HTTP, where there are sockets."""

from http.client import HTTPException, HTTPResponse, IncompleteRead
from importlib.metadata import version
from time import monotonic
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from ....domain.errors import StorageError, quote
from .wiki_api import LATER, Answer

MAX_REPLY_BYTES = 32 * 2**20
TIMEOUT_SECONDS = 30


def download(address: str) -> Answer:
    """The server's answer, whatever its status. Raises StorageError if there is none."""
    api = address.partition("?")[0]
    agent = f"boardgamia/{version('boardgamia')} (a board game's referee, reading a page's history)"
    request = Request(address, headers={"User-Agent": agent})
    try:
        with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            retry_after = response.headers.get("Retry-After", "")
            return Answer(response.status, bytes(_body(response, api)), retry_after)
    except HTTPError as error:
        with error:
            return Answer(error.code, b"", error.headers.get("Retry-After", ""))
    except (OSError, HTTPException, ValueError) as error:
        raise StorageError(f"{api} {_failure(error)}; {LATER}") from None


def _body(response: HTTPResponse, api: str) -> bytearray:
    """The socket's timeout restarts at every byte, so a trickle needs a deadline of its own."""
    body, deadline = bytearray(), monotonic() + TIMEOUT_SECONDS
    while chunk := response.read1(2**16):
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise StorageError(
                f"{api} sent more than {MAX_REPLY_BYTES // 2**20} MB at once, which is the limit; "
                "give a file from the wiki's Special:Export page"
            )
        if monotonic() > deadline:
            raise TimeoutError
    if response.length:
        raise IncompleteRead(b"", response.length)
    return body


def _failure(error: Exception) -> str:
    cause = getattr(error, "reason", error)
    if isinstance(cause, TimeoutError):
        return f"took more than {TIMEOUT_SECONDS} seconds to answer"
    if isinstance(cause, IncompleteRead):
        return "broke off its answer"
    return f"can't be reached ({getattr(cause, 'strerror', None) or quote(str(cause))})"
