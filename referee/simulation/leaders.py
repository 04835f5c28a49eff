"""Which seats lead games, and whether more often than chance would have it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import exp, lgamma, log, log1p

from msgspec import Struct

from .estimates import FALSE_ALARMS


class SeatLeads(Struct, frozen=True):
    """How many games each Meeple led under one rule set, of the `games` that had a leader.

    `uneven` says that some seat's lead is beyond chance. Leaders are the winners `by_victory`, and
    otherwise whoever took the first crown. `shared` counts the games with several.
    """

    seats: dict[str, int]
    uneven: bool
    games: int
    shared: int
    by_victory: bool


class Leaders(Struct, frozen=True):
    base: SeatLeads
    compared: SeatLeads | None = None

    def rows(self) -> list[list[str]]:
        """What makes a leader under each rule set, and then each Meeple with its games."""
        sides = [side for side in (self.base, self.compared) if side]
        by = ["led by", *("winning" if side.by_victory else "first crown" for side in sides)]
        return [by, *([name, *(f"{s.seats[name]:,}" for s in sides)] for name in self.base.seats)]


class Solo(Struct, frozen=True):
    """How the one seat with the new verbs fared: it `led` so many of the `games` with a leader.

    `better` says that this is beyond chance, for a seat whose `even` share would be so many games.
    """

    led: int
    games: int
    better: bool
    even: float


class LeadCount:
    """The leaders of the games so far under one rule set."""

    def __init__(self, seats: Iterable[str], by_victory: bool) -> None:
        self._led = dict.fromkeys(seats, 0)
        self._by_victory = by_victory
        self._sizes: Counter[int] = Counter()  # Games, by how many leaders they had.
        self._solo_led = 0

    def add(self, leaders: Sequence[str], solo: str | None = None) -> None:
        if seated := [name for name in leaders if name in self._led]:
            self._sizes[len(seated)] += 1
            self._solo_led += solo in seated
            for name in seated:
                self._led[name] += 1

    def by_seat(self) -> SeatLeads:
        # Any seat may be the lucky one, so each gets an equal part of the false alarms.
        uneven = self._chance_of(max(self._led.values())) <= FALSE_ALARMS / len(self._led)
        games = self._sizes.total()
        return SeatLeads({**self._led}, uneven, games, games - self._sizes[1], self._by_victory)

    def solo(self) -> Solo:
        better = self._chance_of(self._solo_led) <= FALSE_ALARMS
        return Solo(self._solo_led, self._sizes.total(), better, round(self._even_share, 2))

    @property
    def _even_share(self) -> float:
        return sum(size * games for size, games in self._sizes.items()) / len(self._led)

    def _chance_of(self, led: int) -> float:
        """At most the chance that one seat of a fair game leads so many of these games, or more.

        A game with k leaders among n seats is that seat's k times in n. Where those chances differ,
        the binomial of their mean has the heavier tail, from 1 past the mean (Hoeffding, 1956).
        """
        everyones = self._sizes[len(self._led)]  # Such a game tells no seat from another.
        led, games = led - everyones, self._sizes.total() - everyones
        even = self._even_share - everyones
        return 1 if led < even + 1 else _binomial_tail(led, games, even / games)


def _binomial_tail(least: int, n: int, p: float) -> float:
    return sum(
        exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(p) + (n - k) * log1p(-p))
        for k in range(least, n + 1)
    )
