"""Which rolls each action of a game used, and which were rolled in their place."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from ....domain.entry import Entry
from ....domain.notation.names import Roster
from ....domain.rules.rounds import Round
from ....projections.throws import Throw, outcome, throws
from .fit import FreeRolls, differences, is_for, outcome_of
from .roller import renamed
from .rolls import Roll, with_named_verbs

_ONE_COLOURING = timedelta(hours=12)  # A Meeple may colour again tomorrow.


class Matching:
    """`used` holds each throw's rolls, by its number. Everyone goes by their latest name."""

    def __init__(self, entries: Sequence[Entry], rolls: Sequence[Roll]) -> None:
        game = throws(entries)
        self.state, self.roster = game.state, Roster(game.names)
        self._entries, self._names = entries, game.name_history
        self._today = self._names.today()
        # A verb that takes several rolls is not checked.
        several = {name for name, verb in game.state.rules.verbs.items() if verb.rolls[1:]}
        rolls = with_named_verbs(rolls, game.state.rules)
        self.rolls = [self._roll_today(roll) for roll in rolls if roll.purpose.verb not in several]
        self.throws = [self._throw_today(throw) for throw in game.throws]
        self.used = self._match()
        self._places = {roll.id: place for place, roll in enumerate(self.rolls)}
        passed_over = self._retaken()
        spent = {roll.id for n in self.used.keys() - passed_over for roll in self.used[n]}
        self._spare: defaultdict[object, list[Roll]] = defaultdict(list)
        for roll in (roll for roll in self.rolls if roll.id not in spent):
            self._spare[self._series(roll)].append(roll)
        spent.update(roll.id for throw in self.throws for roll in self._overruled(throw))
        self.unused = [
            roll
            for roll in self.rolls
            if not (roll.id in spent or roll.shows_nothing or roll.is_tied)
        ]

    def rolled_again(self) -> Iterator[tuple[Throw, list[Roll]]]:
        """Each throw that used a later roll for its purpose, with the earlier ones in order."""
        unused = {roll.id for roll in self.unused}
        latest: dict[str, list[Throw]] = defaultdict(list)
        for throw in (throw for throw in self.throws if not throw.reverted):
            earlier = latest[throw.roller]
            since = next((t.time for t in reversed(earlier) if t.round < throw.round), None)
            earlier.append(throw)
            for used in self.used[throw.number][:1]:
                since = used.time - _ONE_COLOURING if used.colour else since
                if before := [
                    roll
                    for roll in self._alike(throw, used)
                    if roll.id in unused and self._places[roll.id] < self._places[used.id]
                    if not since or roll.time > since
                ]:
                    unused.difference_update(roll.id for roll in before)
                    yield throw, before

    def _overruled(self, throw: Throw) -> list[Roll]:
        """The later rolls, up to the one that it first used, once an `amend` has replaced that."""
        first = self._first_outcome(throw)
        for used in self.used[throw.number][:1] if first else ():
            place = self._places[used.id]
            later = [roll for roll in self._alike(throw, used) if self._places[roll.id] > place]
            for count, roll in enumerate(later, 1):
                if outcome_of(roll) == first:
                    return later[:count]
        return []

    def _first_outcome(self, throw: Throw) -> tuple[int | str, ...] | None:
        """What came up for it as it was first taken, if an `amend` has changed that."""
        action = self._entries[throw.number - 1].taken.action
        is_amended = action.verb == throw.action.verb and outcome(action) != outcome(throw.action)
        return outcome(action) if is_amended else None

    def _alike(self, throw: Throw, used: Roll) -> list[Roll]:
        """The spare rolls that say that they are for what this throw does."""
        return [
            roll for roll in self._spare[self._series(used, throw)] if is_for(roll, throw.action)
        ]

    def _series(self, roll: Roll, throw: Throw | None = None) -> object:
        verb = throw.action.verb if throw else roll.purpose.verb
        return verb, verb == "round" or self.roster.find(roll.name)

    def _match(self) -> dict[int, list[Roll]]:
        """Each action's rolls: those that it cites, or else those that fit."""
        by_id: defaultdict[str | None, list[Roll]] = defaultdict(list)
        for roll in self.rolls:
            by_id[roll.id].append(roll)
            by_id[roll.part_of].append(roll)
        used = {throw.number: self._cited(throw, by_id) for throw in self.throws}
        cited = {roll.id for found in used.values() for roll in found}
        free = FreeRolls([roll for roll in self.rolls if roll.id not in cited], self.roster)
        for throw in self.throws:
            own = used[throw.number]
            if own and self._first_outcome(throw) and differences(throw.action, own, self.roster):
                # An `amend` that cites no roll has left the action's first citation standing.
                used[throw.number] = free.take(throw) or own
            if own or throw.here or ids_cited(throw):
                continue
            held = used[throw.retakes] if throw.retakes else []
            fits = held and not differences(throw.action, held, self.roster)
            used[throw.number] = held if fits else free.take(throw)
        return used

    def _cited(self, throw: Throw, by_id: defaultdict[str | None, list[Roll]]) -> list[Roll]:
        rolls = [roll for id in throw.cites for roll in by_id[id]]
        if isinstance(throw.action, Round):
            orders = [roll for roll in rolls if roll.purpose.verb == "round"]
            mine = orders if any(roll.part_of for roll in rolls) else rolls
            return sorted(mine or rolls[:1], key=lambda roll: roll.time)
        # A note may also mention a roll that it didn't use, and a comment may hold several.
        return sorted(rolls, key=lambda r: len(differences(throw.action, [r], self.roster)))[:1]

    def _retaken(self) -> set[int]:
        """The reverted actions that were retaken with a later roll, or with the same one."""
        used = self.used
        return {
            throw.retakes
            for throw in self.throws
            if throw.retakes and used[throw.number] and used[throw.retakes]
            if used[throw.number][-1].time >= used[throw.retakes][-1].time
        }

    def _throw_today(self, throw: Throw) -> Throw:
        action = throw.action
        names = action.meeples if isinstance(action, Round) else (action.meeple,)
        today = {name: self._called(self._names.now(name, throw.number)) for name in names}
        return replace(throw, action=action.renamed(today)) if self._names.renamings else throw

    def _roll_today(self, roll: Roll) -> Roll:
        return (
            renamed(roll, lambda n: self._called(n, roll.time)) if self._names.renamings else roll
        )

    def _called(self, name: str, time: datetime | None = None) -> str:
        """A former name stays its Meeple's, except in the time since another has taken it."""
        for number, old, new in self._names.renamings:
            given_up = self._entries[number - 1].taken.time
            was_theirs = old not in self._today or (time and given_up and time <= given_up)
            if was_theirs and Roster([old]).find(name):
                name = new
        return name


def ids_cited(throw: Throw) -> list[str]:
    """A `#word` without a digit is just a word."""
    return [id for id in throw.cites if any(map(str.isdigit, id))]
