"""The referee's own lines: who plays, what the rules are, and what the tracker says."""

import re
from collections.abc import Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from .. import facts, settings
from ..action import RESERVED_UP_TO, Name
from ..board import ISLANDS
from ..dice import DICE_TYPES, DiceType
from ..errors import MalformedError, quote
from ..events.base import Event, Value
from ..events.meeple import IdlenessChanged, MeepleJoined, MeepleRenamed
from ..events.table import RuleAmended
from ..events.taken import ActionTaken
from ..facts import assignment, fact_word, value_words
from ..limits import MAX_MEEPLES
from ..notation import names
from ..notation.arguments import Arguments
from ..state import State
from ..words import spoken
from .articles import Why, rule
from .lines import Line
from .ruleset import Ruleset
from .verbs.common import begin_turn, leave_order


class Join(Line, frozen=True):
    name: str
    dice: DiceType = "blue-white"

    usage = "join NAME [dice TYPE], with a name of several words in quotes"
    format = 1

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        name = words.roster.spelling(_new_name(words))
        return (
            cls(name, words.choice("Dice Type", DICE_TYPES)) if words.keyword("dice") else cls(name)
        )

    def words(self) -> Sequence[object]:
        return [Name(self.name), *(() if self == Join(self.name) else ("dice", self.dice))]

    def deed(self) -> str:
        return f"{self.name} joined"

    def flaw(self, state: State) -> str | None:
        if seated := names.Roster(state.meeples).find(self.name):
            return f"{seated} has already joined"
        full = len(state.meeples) >= MAX_MEEPLES
        return f"a game holds at most {MAX_MEEPLES} Meeples" if full else None

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return [MeepleJoined(self.name, self.dice)]


class Absence(Line, frozen=True):
    name: str

    format = 1

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        return cls(words.meeple())

    def words(self) -> Sequence[object]:
        return [Name(self.name)]


class Idle(Absence, frozen=True):
    usage = "idle MEEPLE"

    def deed(self) -> str:
        return f"{self.name} went idle"

    def flaw(self, state: State) -> str | None:
        return f"{self.name} is already idle" if state.meeples[self.name].idle else None

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return [IdlenessChanged(self.name, True), *leave_order(state, self.name, taken.time)]


class Unidle(Absence, frozen=True):
    usage = "unidle MEEPLE"

    def deed(self) -> str:
        return f"{self.name} came back"

    def flaw(self, state: State) -> str | None:
        return None if state.meeples[self.name].idle else f"{self.name} is not idle"

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return [IdlenessChanged(self.name, False)]


class Rename(Line, frozen=True):
    old: str
    new: str

    usage = "rename MEEPLE NAME, with a name of several words in quotes"
    format = 2

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        old, new = words.meeple(), _new_name(words)
        return cls(old, new if words.roster.find(new) == old else words.roster.spelling(new))

    def words(self) -> Sequence[object]:
        return Name(self.old), Name(self.new)

    def deed(self) -> str:
        return f"{self.old} became {self.new}"

    def flaw(self, state: State) -> str | None:
        seated = names.Roster(state.meeples).find(self.new)
        taken = self.new == self.old or seated not in (None, self.old)
        return f"there is a Meeple named {seated} already" if taken else None

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        events: list[Event] = [MeepleRenamed(self.old, self.new)]
        if any(value.follows_renames for value in state.rules.values.values()):
            state = state.after(events)
            for name in facts.every_name(state):
                if state.rules.fact(name).tracked.follows_renames:
                    was = facts.read(state, name)
                    if (value := facts.renamed(was, {self.old: self.new})) != was:
                        events.append(facts.correction(state, name, value))
        return events


def _new_name(words: Arguments) -> str:
    word = words.word("a name")
    if type(word) is str and word in (":", "="):
        raise MalformedError(f"expected a name, not {quote(word)}")
    return names.checked(word)


class Note(Line, frozen=True):
    """Its text is the line's note."""

    usage = "note -- TEXT"
    format = 2

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        return cls()

    def words(self) -> Sequence[object]:
        return ()

    def deed(self) -> str:
        return "A note was made"

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return []


class Rule(Line, frozen=True):
    setting: str
    value: str

    usage = "rule SETTING VALUE"
    format = 1

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        setting = words.word("a setting")
        words.keyword("=")
        value = ",".join([words.word("its value"), *words.rest()])
        return cls(*settings.canonical(setting, re.sub(",?/,?", "/", value)))

    def words(self) -> Sequence[object]:
        return self.setting, self.value

    def deed(self) -> str:
        return f"The rule {self.setting} became {self.value}"

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return [RuleAmended(self.setting, self.value)]


class Assignment(Line, frozen=True):
    """A line that gives a fact a value."""

    fact: str
    value: Value
    since: int = 1  # The format that brought the fact, if that came after the reserved ones.
    meeples: bool = False  # It is an enacted value that holds Meeples.

    @property
    def format(self) -> int:  # type: ignore[override]
        return self.since

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        return cls.of(*assignment(words, rules), rules)

    @classmethod
    def of(cls, fact: str, value: Value, rules: Ruleset) -> Self:
        tracked = rules.fact(fact).tracked
        since = 3 if tracked.follows_renames else tracked.format
        return cls(fact, value, since if since > RESERVED_UP_TO else 1, tracked.follows_renames)

    @property
    def _holds_meeples(self) -> bool:
        return self.meeples or bool(re.fullmatch(f"order|royal.(?:{'|'.join(ISLANDS)})", self.fact))

    def words(self) -> Sequence[object]:
        return [fact_word(self.fact), *value_words(self.value, self._holds_meeples)]

    def named(self) -> set[str]:
        held = set(facts.meeples_in(self.value) if self._holds_meeples else ())
        return held | {str(word[0])} if isinstance(word := fact_word(self.fact), tuple) else held

    def renamed(self, names: Mapping[str, str]) -> Self:
        word = fact_word(self.fact)
        fact = names.get(word[0], word[0]) + word[1] if isinstance(word, tuple) else self.fact
        value = facts.renamed(self.value, names) if self._holds_meeples else self.value
        return replace(self, fact=fact, value=value)

    def flaw(self, state: State) -> str | None:
        if not facts.exists(state, self.fact):
            return f"there is no fact {self.fact} here"
        if self.meeples != state.rules.fact(self.fact).tracked.follows_renames:
            return f"{self.fact} holds another kind of value here"
        for name in facts.names(self.value) if self.fact == "order" else ():
            if state.meeples[name].idle:
                return f"{name} is idle, and can't be in the order"
        return None

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        if facts.read(state, self.fact) == self.value:
            return []
        if self.fact == "order":
            return begin_turn(facts.names(self.value), taken.time)
        return [facts.correction(state, self.fact, self.value)]


class Set(Assignment, frozen=True):
    usage = "set FACT VALUE"
    cause = "set"

    def deed(self) -> str:
        return f"The referee set {self.fact} to {spoken(self.value)}"


class Seen(Assignment, frozen=True):
    usage = "seen FACT VALUE"
    cause = "seen"

    def deed(self) -> str:
        return f"The tracker showed {self.fact} as {spoken(self.value)}"

    @rule("tracker.mismatch", "The public tracker should agree with the log.", "D")
    def agrees(self, state: State) -> Why:
        logged = facts.read(state, self.fact)
        same = facts.agree(self.fact, logged, self.value)
        return None if same else f"the log makes it {spoken(logged)}"

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        return super().effects(state, taken) if self.agrees(state) else []
