"""Snapshots: a cache of the state every so many actions, never the truth."""

from collections.abc import Callable
from hashlib import sha256

import msgspec
from msgspec import Struct

from ...domain.events.base import Event
from ...domain.state import State
from .records import Head, Record

EVERY = 100
TOPIC = "game.snapshot.v3"  # Raise it with any change to State; other versions are ignored.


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


class DueSnapshots:
    """The snapshots that fall due, by action, as records are added to a log.

    Most writes reach none, so `opening`, the state before them, is asked for only at the first.
    """

    def __init__(self, opening: Callable[[], State]) -> None:
        self.taken: dict[int, bytes] = {}
        self._opening = opening
        self._state: State | None = None
        self._waiting: list[Event] = []

    def add(self, record: Record) -> None:
        self._waiting.append(record.data)
        if record.final and record.action % EVERY == 0:
            self._state = state = self._state or self._opening()
            for event in self._waiting:
                state.apply(event)
            self._waiting.clear()
            self.taken[record.action] = encode(Snapshot(Head.after(record), state))
