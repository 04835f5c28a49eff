"""Exact chances for a Hand, by enumeration."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb, prod

from msgspec import Struct

from ...domain.dice import SICHERMAN, faces
from ...domain.errors import MalformedError
from ...domain.hands import FULL_HAND, PATTERNS, Rank, rank
from ...domain.notation.names import Roster
from ...domain.settings import DICE_SETTING, canonical, checked
from ...domain.state import State

MOST_HANDS = 3_000_000  # Two dice of twenty different faces come within it.
Chances = tuple[int, int]  # A fraction in its lowest terms.


class Odds(Struct, frozen=True):
    """The chance of each final rank. The `beats` are None unless a Royal Hand was given."""

    hand: tuple[int, ...]
    dice: str
    ranks: dict[int, Chances]
    royal_hand: tuple[int, ...] | None
    beats_royal_hand: Chances | None
    beats_after_discard: Chances | None

    @property
    def names(self) -> dict[int, str]:
        """What each rank is called."""
        return {number: PATTERNS[number].name for number in self.ranks}


def odds(
    hand: Sequence[int] = (),
    *,
    dice: str = SICHERMAN,
    other_number: str = "any",
    royal_hand: Sequence[int] | None = None,
    rules: Mapping[str, str] | None = None,
) -> Odds:
    """The chance of each final rank, drawing until the Hand is full.

    `rules` may set `other-number` and `dice.blue-white`, in place of those arguments.
    """
    changes = checked(rules or {})
    if changes.keys() & set(DICE_SETTING.values()) - {"dice.blue-white"}:
        raise MalformedError("without --meeple the dice are blue-white; set dice.blue-white")
    other_number = changes.get("other-number", other_number)
    _, dice = canonical("dice.blue-white", changes.get("dice.blue-white", dice))
    ways = _final_ranks(tuple(hand), dice, other_number)
    ranks = {n: _chances(ways, [r for r in ways if r.rank == n]) for n in PATTERNS}
    if royal_hand is None:
        return Odds(tuple(hand), dice, ranks, None, None, None)
    royal = rank(royal_hand, other_number)
    from_empty = _final_ranks((), dice, other_number) if hand else ways
    now, later = (_chances(w, [r for r in w if r.beats(royal)]) for w in (ways, from_empty))
    return Odds(tuple(hand), dice, ranks, tuple(royal_hand), now, later)


def odds_for(state: State, meeple: str, hand: Sequence[int], rules: Mapping[str, str]) -> Odds:
    """A Meeple's odds against the Royal Hand, from their own Hand unless one is given."""
    drawer = state.meeples[Roster(state.meeples).name(meeple)]
    reading = {**state.settings, **checked(rules)}
    return odds(
        hand or drawer.hand,
        dice=reading[DICE_SETTING[drawer.dice]],
        other_number=reading["other-number"],
        royal_hand=state.royal_hand,
    )


def _chances(ways: Counter[Rank], wanted: list[Rank]) -> Chances:
    return Fraction(sum(ways[final] for final in wanted), ways.total()).as_integer_ratio()


def _final_ranks(hand: tuple[int, ...], dice: str, other_number: str) -> Counter[Rank]:
    draws, odd = divmod(FULL_HAND - len(hand), 2)
    if odd or draws < 0:
        raise MalformedError(
            f"a Hand of {len(hand)} can't be drawn to exactly {FULL_HAND}, as each draw adds two"
        )
    if prod(comb(len(set(die)) + draws - 1, draws) for die in faces(dice)) > MOST_HANDS:
        raise MalformedError(f"these dice make over {MOST_HANDS:,} Hands, too many to enumerate")
    hands = Counter({hand: 1})
    for die in faces(dice) * draws:
        longer: Counter[tuple[int, ...]] = Counter()
        for face, copies in Counter(die).items():
            for numbers, ways in hands.items():
                longer[tuple(sorted((*numbers, face)))] += ways * copies
        hands = longer
    finals: Counter[Rank] = Counter()
    for numbers, ways in hands.items():
        finals[rank(numbers, other_number)] += ways
    return finals
