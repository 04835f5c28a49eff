"""Snapshots: a cache of the state every so many actions, never the truth."""

from collections.abc import Iterable
from hashlib import sha256

import msgspec
from msgspec import Struct

from ...domain.state import State
from .records import Head, Link

EVERY = 100
TOPIC = "game.snapshot.v1"  # Raise it with any change to State; other versions are ignored.


class Snapshot(Struct, frozen=True):
    head: Head
    state: State


_decode = msgspec.json.Decoder(Snapshot).decode


def encode(snapshot: Snapshot) -> bytes:
    body = msgspec.json.encode(snapshot)
    return sha256(body).hexdigest().encode() + body


def decode(data: bytes) -> Snapshot | None:
    """None if it is damaged."""
    try:
        checksum, body = data[:64], data[64:]
        return _decode(body) if sha256(body).hexdigest().encode() == checksum else None
    except (msgspec.DecodeError, UnicodeError, TypeError):
        return None


def take(links: Iterable[Link], state: State) -> dict[int, bytes]:
    """The snapshots that fall due, by action, as these links are applied to `state`."""
    due = {}
    for link in links:
        record = link.record
        state.apply(record.data)
        if record.final and record.action % EVERY == 0:
            due[record.action] = encode(Snapshot(Head.after(record), state))
    return due
