"""The actions that count, in the order and the words that the standing rulings give them."""

from collections.abc import Iterator
from datetime import datetime
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from ..entry import Entry
from ..errors import MalformedError, unknown
from ..events.base import Event
from ..events.taken import ActionTaken
from ..events.verdicts import ActionInserted, Ruled, Status
from ..identity import NameHistory
from ..rules.clerical import Assignment
from ..rules.lines import Line
from ..rules.rounds import Round
from ..rules.ruleset import Ruleset
from ..rules.verbs import End
from ..state import State
from ..unicode import casefold
from .references import Reference, TurnOf, spelled
from .standing import Standing


class StandingAction(Struct, frozen=True, gc=False):
    """An action as it is to be played. If a ruling worded it, `worded` is that ruling's number."""

    taken: ActionTaken
    worded: int | None = None
    upheld: bool = False


class ScriptChange(Struct, frozen=True):
    """What a ruling asks. `actions` gives what each becomes, and None for one that is left out."""

    ruled: list[Event]
    actions: dict[int, StandingAction | None] = {}
    inserts_after: int | None = None
    overturns: int | None = None


class Rewording(Line, frozen=True):
    """A ruling that holds another line, and puts it into the script."""

    holds: ClassVar[tuple[type[Line], ...]]  # What that line may be, besides a Meeple's action.

    @classmethod
    def may_hold(cls, word: str) -> bool:
        return any(kind.verb == word.lower() for kind in cls.holds)

    def applied(self, taken: ActionTaken) -> ActionTaken:
        """The action that it puts in, given its target."""
        raise NotImplementedError


class Script:
    """A game's entries, and what the rulings among them have made of each action.

    An inserted action goes by its ruling's number, and has its place at the action before it.
    """

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.standing = Standing()
        self.names = NameHistory()
        self.labels: dict[str, int] = {}
        self.rounds: set[int] = set()  # The `round` lines that stand.
        self.rounds_before: dict[int, int] = {}  # How many stood as each roll was made here.
        self._inserted: dict[int, list[int]] = {}  # After each action, oldest first.
        self._places: dict[int, int] = {}
        self._nows: list[datetime | None] = [None]  # The greatest time given, after each action.
        self._late: dict[int, ActionTaken] = {}

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.standing.note(entry)
        now, time = self._nows[-1], entry.taken.time
        self._nows.append(time if time and not (now and now > time) else now)
        number, action = entry.number, entry.taken.action
        if label := entry.taken.label:
            self.labels[casefold(label)] = number
        if entry.taken.source == "here":
            self.rounds_before[number] = len(self.rounds)
        if action.actor is not None:
            return
        if type(action) is Round:
            self.rounds.add(number)
            return
        self.names.follow(entry)
        if isinstance(action, Rewording):
            for after in (e.after for e in entry.events if isinstance(e, ActionInserted)):
                self._inserted.setdefault(after, []).append(number)
                self._places[number] = self.place(after)
                self._late[number] = action.applied(self.worded(after).taken)
        for changed in (number, *(e.action for e in entry.events if isinstance(e, Ruled))):
            if (standing := self.in_play(changed)) and isinstance(standing.taken.action, Round):
                self.rounds.add(changed)
            else:
                self.rounds.discard(changed)

    def place(self, number: int) -> int:
        """Where an action is played: at its own number, unless it was inserted."""
        return self._places.get(number, number)

    def now(self, number: int, place: int) -> datetime | None:
        """The greatest time that the log had given as an action is played. No ruling alters it."""
        return self._nows[place - (place == number)]

    def order(
        self, after: int = 0, until: int | None = None, inserting: int | None = None
    ) -> Iterator[int]:
        """Every action but the rulings, standing or not; with a new one put after `inserting`."""
        entries, inserted = self.entries, self._inserted
        if inserting is not None:
            inserted = inserted | {inserting: [*inserted.get(inserting, ()), len(entries) + 1]}
        for number in range(after + 1, (len(entries) if until is None else until) + 1):
            if entries[number - 1].taken.action.cause != "ruling":
                yield number
            if number in inserted and number not in self._places:
                waiting = inserted[number][::-1]
                while waiting:
                    yield (late := waiting.pop())
                    waiting += inserted.get(late, [])[::-1]

    def in_play(self, number: int) -> StandingAction | None:
        """The action as it now stands; None if it is left out, or has yet to be taken."""
        if number > len(self.entries):
            return None
        status = self.standing.status.get(number)
        return None if status in ("reverted", "overturned") else self.worded(number)

    def worded(self, number: int, without: int | None = None) -> StandingAction:
        """The action as amended, by every standing ruling but that one."""
        late = self._late.get(number)
        standing = (
            StandingAction(late, number) if late else StandingAction(self.entries[number - 1].taken)
        )
        for mark in self.standing.marks.get(number, ()):
            if mark.ruling.number == without:
                continue
            ruling = mark.ruling.taken.action
            if mark.status == "amended" and isinstance(ruling, Rewording):
                standing = StandingAction(ruling.applied(standing.taken), mark.ruling.number)
            elif mark.status == "upheld":
                standing = replace(standing, upheld=True)
        return standing

    def former_status(self, number: int) -> Status | None:
        """The action's status before the latest ruling on it."""
        if earlier := self.standing.marks[number][:-1]:
            return earlier[-1].status
        return "open" if self.entries[number - 1].foul else None

    def played(self, standing: StandingAction, place: int, state: State) -> ActionTaken:
        """The action, with the names that its Meeples had at that place in the script."""
        if standing.worded is None:
            return standing.taken
        action, names = standing.taken.action, {}
        for name in action.named():
            then = self.names.then(name, standing.worded, place)
            if then is None or then not in state.meeples:
                raise MalformedError(f"{name} had not joined at action {place}")
            if then != name:
                names[name] = then
        return replace(standing.taken, action=action.renamed(names)) if names else standing.taken

    def actor(self, number: int) -> str | None:
        """Whose the action is, as amended, and by their name of today."""
        standing = self.worded(number)
        actor = standing.taken.action.actor
        return actor and self.names.now(actor, standing.worded or number)

    def number(self, reference: int | str) -> int:
        if isinstance(reference, str):
            if casefold(reference) not in self.labels:
                labels = (f"@{label}" for label in self.labels)
                raise MalformedError(unknown("label", f"@{reference}", labels))
            return self.labels[casefold(reference)]
        if not 1 <= reference <= len(self.entries):
            raise MalformedError(
                f"there is no earlier action {reference}: the game has {len(self.entries)} so far"
            )
        return reference

    def only(self, reference: Reference) -> int:
        if not isinstance(reference, int | str):
            raise MalformedError(f"name one action here, not {spelled(reference)}")
        return self.number(reference)

    def numbers(self, references: tuple[Reference, ...], rules: Ruleset) -> list[int]:
        named: set[int] = set()
        for reference in references:
            if isinstance(reference, TurnOf):
                named.update(self._turn(reference, rules))
                continue
            first, last = reference if isinstance(reference, tuple) else (reference, reference)
            named.update(range(self.number(first), self.number(last) + 1))
        return sorted(named)

    def _turn(self, turn: TurnOf, rules: Ruleset) -> list[int]:
        found: list[int] = []
        round = 0
        for number in self.order():
            if (standing := self.in_play(number)) is None:
                continue
            action = standing.taken.action
            if isinstance(action, Round):
                round += 1
            elif isinstance(action, Assignment) and action.fact == "round":
                round = int(str(action.value))
            elif round == turn.round and self.actor(number) == turn.meeple:
                verb = rules.verbs.get(action.verb)
                if verb and verb.of_the_turn and not isinstance(action, End):
                    found.append(number)
        if not found:
            raise MalformedError(f"{turn.meeple} has no Turn action in round {turn.round}")
        return found
