"""Hands and their twelve ranks."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from typing import Annotated, NamedTuple

from msgspec import Meta

from .board import Count
from .errors import MalformedError
from .settings import CHOICES, canonical
from .words import commas

FULL_HAND = 6
Hand = Annotated[tuple[Count, ...], Meta(max_length=FULL_HAND)]


class Pattern(NamedTuple):
    name: str
    alike: tuple[int, ...] = ()
    run: int = 0


PATTERNS = {
    1: Pattern("six of a kind", alike=(6,)),
    2: Pattern("five of a kind", alike=(5,)),
    3: Pattern("run of six", run=6),
    4: Pattern("four and a pair", alike=(4, 2)),
    5: Pattern("run of five", run=5),
    6: Pattern("four of a kind", alike=(4,)),
    7: Pattern("full house", alike=(3, 2)),
    8: Pattern("run of four", run=4),
    9: Pattern("two pairs", alike=(2, 2)),
    10: Pattern("three of a kind", alike=(3,)),
    11: Pattern("pair", alike=(2,)),
    12: Pattern("no pattern"),
}


class Rank(NamedTuple):
    """How good a Hand is. `rank` is 1 (highest) to 12, or None if it is Unranked."""

    rank: int | None
    name: str
    sum: int

    def beats(self, other: "Rank") -> bool:
        if self.rank is None or other.rank is None:
            return self.rank is not None
        return (-self.rank, self.sum) > (-other.rank, other.sum)

    def __str__(self) -> str:
        if self.rank is None:
            return self.name
        return f"{self.name}, rank {self.rank}, sum {self.sum}"


def overfull(size: int) -> MalformedError:
    return MalformedError(f"a Hand holds at most {FULL_HAND} numbers, not {size}")


def rank(hand: Sequence[int], other_number: str = "any") -> Rank:
    """Rank a Hand under that reading of the `other-number` setting."""
    if other_number not in CHOICES["other-number"]:
        _, other_number = canonical("other-number", other_number)
    if len(hand) < FULL_HAND:
        return Rank(None, "Unranked", sum(hand))
    if len(hand) > FULL_HAND:
        raise overfull(len(hand))
    return _rank_full(tuple(sorted(hand)), other_number == "different")


def describe(hand: Sequence[int], other_number: str) -> str:
    return f"{commas(hand)} ({rank(hand, other_number)})" if hand else "empty"


@lru_cache(maxsize=4096)
def _rank_full(hand: tuple[int, ...], exact: bool) -> Rank:
    counts = Counter(hand)

    def holds(number: int, wanted: int) -> bool:
        # A spare copy would be a leftover that equals a number of the pattern.
        return counts[number] == wanted if exact else counts[number] >= wanted

    def meets(pattern: Pattern) -> bool:
        if pattern.run:
            return any(all(holds(low + i, 1) for i in range(pattern.run)) for low in counts)
        groups = permutations(counts, len(pattern.alike))
        return any(all(map(holds, numbers, pattern.alike)) for numbers in groups)

    number = next(number for number, pattern in PATTERNS.items() if meets(pattern))
    return Rank(number, PATTERNS[number].name, sum(hand))
