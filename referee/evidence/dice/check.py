"""The answer to "were the dice fair, and were they used as rolled?"."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from ....domain.dice import faces, possible_rolls
from ....domain.entry import Entry
from ....domain.errors import quote
from ....domain.notation.names import Roster
from ....domain.rules.rounds import Round
from ....domain.transcript import writer
from ....domain.words import counted, dated, listed
from ....projections.luck import MeepleLuck, among, luck
from ....projections.throws import Throw
from .fit import came_up, differences
from .log import read_rolls
from .matching import Matching, ids_cited
from .roller import renamed, with_rolls
from .rolls import Roll, says_turn_order

ProblemKind = Literal["unused", "missing", "reused", "differs"]
_OWN_DICE = ("move", "draw")


class RollProblem(Struct, frozen=True):
    """`message` is a sentence that can go into a Call for Judgment.

    If they rolled again, `instead` is the action that used the later roll, and `remedy` the ruling
    that applies this one.
    """

    roll: str | None
    action: int | None
    problem: ProblemKind
    message: str
    revision: int | None = None
    instead: int | None = None
    remedy: str | None = None


class RollCheck:
    """A game against the log. `target` is how a ruling names the action with a given number."""

    def __init__(
        self, entries: Sequence[Entry], rolls: Sequence[Roll], target: Callable[[int], str] = str
    ) -> None:
        self._game, self._target = Matching(entries, rolls), target
        self._roster = self._game.roster

    def of_actions(self) -> Iterator[RollProblem]:
        """The missing, reused and differing rolls."""
        users: dict[str, int] = {}
        for throw in self._game.throws:
            if not throw.reverted:
                yield from _problems(throw, self._game.used[throw.number], users, self._roster)

    def unused(self, counts: Callable[[Roll], bool]) -> Iterator[RollProblem]:
        """The problem of each such roll that counts."""
        again = {
            roll.id: (throw, rolls[0])
            for throw, rolls in self._game.rolled_again()
            for roll in rolls
        }
        for roll in self._game.unused:
            if counts(roll) and not self._is_foreign(roll):
                throw, first = again.get(roll.id, (None, roll))
                fate = self._rolled_again(throw, roll, first) if throw else self._left(roll)
                when = dated(roll.time)
                comment = f" for {quote(roll.comment)}" if roll.comment else ""
                said = f"Roll #{roll.id}, by {roll.name}, {when}: {came_up(roll)} came up{comment}"
                remedy = self._remedy(throw, roll) if throw and roll is first else None
                said += f", but {fate}" + applying(remedy)
                instead = throw.number if throw else None
                yield RollProblem(roll.id, None, "unused", said, instead=instead, remedy=remedy)

    def warnings(self, counts: Callable[[Roll], bool]) -> list[str]:
        """Of the rolls that seem not to be for this game, and those made with other dice."""
        rolls = list(filter(counts, self._game.rolls))
        foreign = list(filter(self._is_foreign, rolls))
        strangers = Counter(roll.name for roll in foreign if not self._roster.find(roll.name))
        maybe = "may be for something else"
        return [
            *(
                f"{quote(name)} is no Meeple, so their {counted(count, 'roll')} {maybe}"
                for name, count in strangers.items()
            ),
            *(
                f"roll #{roll.id} names no purpose and is not two dice, so it {maybe}"
                for roll in foreign
                if roll.name not in strangers
            ),
            *self._other_dice(rolls),
        ]

    def _other_dice(self, rolls: Sequence[Roll]) -> Iterator[str]:
        game, told = self._game, set()
        then = {roll.id: throw.faces for throw in game.throws for roll in game.used[throw.number]}
        for roll in rolls:
            meeple = game.state.meeples.get(self._roster.find(roll.name) or "")
            if not (meeple and roll.faces and (roll.id in then or roll.purpose.verb in _OWN_DICE)):
                continue
            theirs = then.get(roll.id) or game.state.dice(meeple)
            line = f"rule dice.{meeple.dice} {roll.faces}"
            if _sorted(roll.faces) != _sorted(theirs) and line not in told:
                told.add(line)
                yield (
                    f"roll #{roll.id} is of the dice {roll.faces}, but {meeple.name}'s are "
                    f"{theirs}; if the roll is right, add `{roll.time:%Y-%m-%dT%H:%MZ} {line}`"
                )

    def _rolled_again(self, throw: Throw, roll: Roll, first: Roll) -> str:
        used = self._game.used[throw.number][0]
        said = f"they rolled again and used roll #{used.id}. The first roll counts"
        return said if roll is first else f"{said}, which is #{first.id}"

    def _remedy(self, throw: Throw, roll: Roll) -> str | None:
        spelled = renamed(roll, lambda name: self._roster.find(name) or name)
        for action, _ in with_rolls(throw.action, [spelled]):
            return f"amend {self._target(throw.number)} {writer.phrase(action)} -- roll #{roll.id}"
        return None

    def _left(self, roll: Roll) -> str:
        said, state = "no action uses it", self._game.state
        meeple = state.meeples.get(self._roster.find(roll.name) or "")
        if meeple and roll.purpose.verb in _OWN_DICE:
            theirs = state.dice(meeple)
            if roll.numbers not in possible_rolls(theirs):
                line = f"rule dice.{meeple.dice} {roll.faces or ''}".strip()
                return f"{said}. Their dice, {theirs}, can't show that; `{line}` sets others"
        return said

    def _is_foreign(self, roll: Roll) -> bool:
        if any(map(self._roster.find, roll.purpose.meeples)):  # Anyone may roll for a round.
            return False
        if roll.purpose.meeples and not says_turn_order(roll.comment):
            return True
        could_serve = roll.purpose.verb or roll.colour or len(roll.numbers) == 2
        return not (could_serve and self._roster.find(roll.name))


def applying(remedy: str | None) -> str:
    """How an unused roll's message ends."""
    return f"; to apply it: `{remedy}`" if remedy else "."


def _sorted(dice: str) -> list[list[int]]:
    return sorted(map(sorted, faces(dice)))


def _problems(
    throw: Throw, rolls: list[Roll], users: dict[str, int], roster: Roster
) -> list[RollProblem]:
    """`users` are the first action to use each roll so far; this one is added."""
    number, action = throw.number, throw.action
    opening = f"Action {number}: {action.deed()}, but"
    if not rolls:
        unnumbered = isinstance(action, Round) and not action.numbers
        if cites := ids_cited(throw):
            lack = f"no roll #{cites[0]}"
        elif throw.here or (unnumbered and not throw.assumed):
            return []
        else:
            lack = "no roll for it"
        return [RollProblem(None, number, "missing", f"{opening} the Dice Roller has {lack}.")]
    problems = []
    for roll in rolls:
        if (first := users.setdefault(roll.id, number)) != number:
            message = f"{opening} action {first} had already used roll #{roll.id}."
            problems.append(RollProblem(roll.id, number, "reused", message))
    if not problems and (found := differences(action, rolls, roster)):
        message = f"{opening} roll #{rolls[-1].id} {listed(found)}."
        problems.append(RollProblem(rolls[-1].id, number, "differs", message))
    return problems


class DiceReport(Struct, frozen=True):
    """`logged` is how many rolls the Dice Roller's log holds, or None without one."""

    meeples: list[MeepleLuck]
    rolls: list[RollProblem]
    logged: int | None
    warnings: list[str]

    def overall(self) -> float:
        """How often fair dice take one of these Meeples as far as the least usual has strayed."""
        chances = [meeple.p for meeple in self.meeples if meeple.p is not None]
        return among(min(chances), len(chances)) if chances else 1.0


def dice_report(
    entries: Sequence[Entry], path: str | os.PathLike[str] | None, encoding: str | None
) -> DiceReport:
    meeples = luck(entries)
    if path is None:
        return DiceReport(meeples, [], None, [])
    warnings: list[str] = []
    played = [entry.taken.time for entry in entries if entry.taken.time]
    rolls = read_rolls(path, warnings.append, encoding, played)
    check, last = RollCheck(entries, rolls), max(played, default=None)
    unused = check.unused(lambda roll: last is None or roll.time <= last)
    problems = [*check.of_actions(), *unused]
    return DiceReport(meeples, problems, len(rolls), warnings + check.warnings(lambda _: True))
