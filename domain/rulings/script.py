"""The actions that count, in the order and the words that the standing rulings give them."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ..entry import Entry
from ..errors import MalformedError, unknown
from ..events.taken import ActionTaken
from ..events.verdicts import ActionInserted, Status
from ..notation import writer
from ..notation.names import name_now
from ..notation.reader import Reader
from ..rules.clerical import Assignment, Join, Rename
from ..rules.rounds import Round
from ..rules.ruleset import Ruleset
from ..rules.verbs import End
from ..state import State
from .actions import Amend, Insert, Reference, TurnOf, spelled
from .standing import Standing


class Cue(Struct, frozen=True, gc=False):
    """An action as it is to be played. If a ruling worded it, `worded` is that ruling's number."""

    taken: ActionTaken
    worded: int | None = None
    upheld: bool = False


class Script:
    """An inserted action goes by its ruling's number, and has its place at the action before it."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.standing = Standing()
        self.labels: dict[str, int] = {}
        self._inserted: dict[int, list[int]] = {}  # After each action, oldest first.
        self._places: dict[int, int] = {}
        self._late: dict[int, ActionTaken] = {}
        self._namings: list[tuple[int, str | None, str]] = []  # A `join` has no old name.

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.standing.note(entry)
        number, action = entry.number, entry.taken.action
        if label := entry.taken.label:
            self.labels[label.casefold()] = number
        if action.actor is not None:
            return
        if isinstance(action, Join):
            self._namings.append((number, None, action.name))
        elif isinstance(action, Rename):
            self._namings.append((number, action.old, action.new))
        elif isinstance(action, Insert):
            for after in (e.after for e in entry.events if isinstance(e, ActionInserted)):
                self._inserted.setdefault(after, []).append(number)
                self._places[number], self._late[number] = self.place(after), self.late(action)

    def late(self, ruling: Insert) -> ActionTaken:
        after = self.worded(self.only(ruling.targets[0])).taken
        return ActionTaken(ruling.line, ruling.time or after.time)

    def place(self, number: int) -> int:
        return self._places.get(number, number)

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

    def cue(self, number: int) -> Cue | None:
        """None if it is left out, or has yet to be taken."""
        if number > len(self.entries):
            return None
        status = self.standing.status.get(number)
        return None if status in ("reverted", "overturned") else self.worded(number)

    def worded(self, number: int, without: int | None = None) -> Cue:
        """The action as amended, by every standing ruling but that one."""
        late = self._late.get(number)
        cue = Cue(late, number) if late else Cue(self.entries[number - 1].taken)
        for mark in self.standing.marks.get(number, ()):
            if mark.ruling.number == without:
                continue
            if mark.status == "amended" and isinstance(ruling := mark.ruling.taken.action, Amend):
                cue = Cue(ruling.applied(cue.taken), mark.ruling.number)
            elif mark.status == "upheld":
                cue = replace(cue, upheld=True)
        return cue

    def former_status(self, number: int) -> Status | None:
        """Before the latest ruling on it."""
        if earlier := self.standing.marks[number][:-1]:
            return earlier[-1].status
        return "open" if self.entries[number - 1].foul else None

    def played(self, cue: Cue, place: int, state: State) -> ActionTaken:
        """A ruling calls Meeples by their names of its own day, which may be new since."""
        if cue.worded is None:
            return cue.taken
        action = cue.taken.action
        names = {name: self._name_then(name, cue.worded, place) for name in action.named()}
        for name, then in names.items():
            if then not in state.meeples:
                raise MalformedError(f"{name} had not joined at action {place}")
        if all(name == then for name, then in names.items()):
            return cue.taken
        read = Reader(state, lambda _: "").read(writer.text(action, lambda n: names.get(n) or n))
        assert read is not None
        return replace(cue.taken, action=read.action)

    def _name_then(self, name: str, known_at: int, then: int) -> str | None:
        found: str | None = name
        for number, old, new in reversed(self._namings):
            if then < number < known_at and found == new:
                found = old
        return found

    def name_now(self, name: str, known_at: int) -> str:
        return name_now(name, known_at + 1, self._namings)

    def actor(self, number: int) -> str | None:
        """Whose the action is, as amended, and by their name of today."""
        cue = self.worded(number)
        actor = cue.taken.action.actor
        return actor and self.name_now(actor, cue.worded or number)

    def number(self, reference: int | str) -> int:
        if isinstance(reference, str):
            if reference.casefold() not in self.labels:
                labels = (f"@{label}" for label in self.labels)
                raise MalformedError(unknown("label", f"@{reference}", labels))
            return self.labels[reference.casefold()]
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
            if (cue := self.cue(number)) is None:
                continue
            action = cue.taken.action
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
