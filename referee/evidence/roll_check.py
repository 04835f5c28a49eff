"""A game's actions against the Dice Roller's log."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from ...domain.dice import possible_rolls
from ...domain.entry import Entry
from ...domain.errors import quote
from ...domain.notation.names import Roster
from ...domain.rules.rounds import Round
from ...domain.state import State
from ...domain.words import counted, listed
from ...projections.throws import Throw, throws
from .exhibits import Roll
from .purposes import for_enacted_verbs
from .roll_fit import FreeRolls, came_up, differences

Problem = Literal["unused", "missing", "reused", "differs"]


class RollProblem(Struct, frozen=True):
    """`message` is a sentence that can go into a Call for Judgment."""

    roll: str | None
    action: int | None
    problem: Problem
    message: str


def check_rolls(
    entries: Iterable[Entry], rolls: Sequence[Roll], until: datetime | None = None
) -> list[RollProblem]:
    """The actions' problems, then the unused rolls up to `until` (default: the last action)."""
    game = throws(entries)
    roster = Roster(game.names)
    # One entry of the roller is two dice, so a verb that takes more is not checked.
    several = {name for name, verb in game.state.rules.verbs.items() if verb.dice[1:]}
    rolls = [r for r in for_enacted_verbs(rolls, game.state.rules) if r.purpose.verb not in several]
    used = _match(game.throws, rolls, roster)
    problems: list[RollProblem] = []
    users: dict[str, int] = {}
    for throw in game.throws:
        if not throw.reverted:
            problems += _problems(throw, used[throw.number], users, roster)
    passed_over = _passed_over(game.throws, used)
    spent = {roll.id for number in used.keys() - passed_over for roll in used[number]}
    until = until or game.state.time
    for roll in rolls:
        excused = roll.colour == "white" or (until and roll.time > until)
        if not (roll.id in spent or excused or _is_foreign(roll, roster)):
            problems.append(_unused(roll, game.state, roster))
    return problems


def foreign_rolls(meeples: Iterable[str], rolls: Sequence[Roll]) -> list[str]:
    """Warnings of the rolls that seem not to be for this game, and so are never `unused`."""
    roster = Roster(meeples)
    foreign = [roll for roll in rolls if _is_foreign(roll, roster)]
    strangers = Counter(roll.name for roll in foreign if not roster.find(roll.name))
    return [
        f"{quote(name)} is no Meeple, so their {counted(count, 'roll')} may be for something else"
        for name, count in strangers.items()
    ] + [
        f"roll #{roll.id} names no purpose and is not two dice, so it may be for something else"
        for roll in foreign
        if roll.name not in strangers
    ]


def _is_foreign(roll: Roll, roster: Roster) -> bool:
    if any(map(roster.find, roll.purpose.meeples)):  # Anyone may roll for a round.
        return False
    could_serve = roll.purpose.verb or roll.colour or len(roll.numbers) == 2
    return not (could_serve and roster.find(roll.name))


def _match(game: list[Throw], rolls: Sequence[Roll], roster: Roster) -> dict[int, list[Roll]]:
    """Each action's rolls: those that it cites, or else the one that fits."""
    by_id = {roll.id: roll for roll in rolls}
    used = {throw.number: _cited(throw, by_id, roster) for throw in game}
    cited = {roll.id for found in used.values() for roll in found}
    free = FreeRolls([roll for roll in rolls if roll.id not in cited], roster)
    for throw in game:
        if used[throw.number] or throw.here or _ids(throw):
            continue
        held = used[throw.retakes] if throw.retakes else []
        if held and not differences(throw.action, held, roster):
            used[throw.number] = held
        elif roll := free.take(throw):
            used[throw.number] = [roll]
    return used


def _cited(throw: Throw, by_id: dict[str, Roll], roster: Roster) -> list[Roll]:
    rolls = [by_id[id] for id in throw.cites if id in by_id]
    if len(rolls) < 2 or isinstance(throw.action, Round):
        return sorted(rolls, key=lambda roll: roll.time)
    # A note may also mention a roll that it didn't use.
    return [min(rolls, key=lambda roll: len(differences(throw.action, [roll], roster)))]


def _ids(throw: Throw) -> list[str]:
    """The ids that it cites. A `#word` without a digit is just a word."""
    return [id for id in throw.cites if any(map(str.isdigit, id))]


def _passed_over(game: list[Throw], used: dict[int, list[Roll]]) -> set[int]:
    """The reverted actions that were retaken with a later roll, or with the same one."""
    return {
        throw.retakes
        for throw in game
        if throw.retakes and used[throw.number] and used[throw.retakes]
        if used[throw.number][-1].time >= used[throw.retakes][-1].time
    }


def _problems(
    throw: Throw, rolls: list[Roll], users: dict[str, int], roster: Roster
) -> list[RollProblem]:
    """`users` are the first action to use each roll so far; this one is added."""
    number, action = throw.number, throw.action
    opening = f"Action {number}: {action.deed()}, but"
    if not rolls:
        unnumbered = isinstance(action, Round) and not action.numbers
        if cites := _ids(throw):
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


def _unused(roll: Roll, state: State, roster: Roster) -> RollProblem:
    when = f"{roll.time.day} {roll.time:%B %H:%M}"
    comment = f" for {quote(roll.comment)}" if roll.comment else ""
    message = (
        f"Roll #{roll.id}, by {roll.name}, {when}: "
        f"{came_up(roll)} came up{comment}, but no action uses it."
    )
    meeple = state.meeples.get(roster.find(roll.name) or "")
    if meeple and roll.purpose.verb in ("move", "draw"):
        faces = state.dice(meeple)
        if roll.numbers not in possible_rolls(faces):
            message += (
                f" Their dice, {faces}, can't show that; `rule dice.{meeple.dice}` sets others."
            )
    return RollProblem(roll.id, None, "unused", message)
