"""The kinds of ruling. Each is declared once, as a subclass of `Ruling` that has a `usage`."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Protocol, Self

from msgspec.structs import replace

from ..action import Action, Name
from ..errors import MalformedError
from ..events import verdicts
from ..events.base import Event
from ..events.table import Moment
from ..events.taken import ActionTaken, Asked
from ..notation.arguments import Arguments
from ..rules.clerical import Idle, Join, Rename, Rule, Seen, Set, Unidle
from ..rules.lines import Line
from ..rules.rounds import Round
from ..rules.ruleset import Ruleset
from ..rules.verbs import End
from ..words import listed, stamp
from .references import Reference, TurnOf, reference, single, spelled
from .script import Rewording, Script, ScriptChange, StandingAction

RULINGS: list[type["Ruling"]] = []
"""Every kind of ruling, in the order of their declarations."""


class LineReader(Protocol):
    """What a ruling needs in order to read the line within its own."""

    def amender(self, target: int | str, /) -> str: ...
    def is_line(self, word: str) -> bool: ...
    def action(self, words: list[str]) -> Action: ...
    def meeple_action(self, meeple: str, words: list[str]) -> Action: ...


class Ruling(Line, frozen=True):
    """A line that rules on earlier actions. Its `edit` says how it changes the script."""

    targets: tuple[Reference, ...]

    cause = "ruling"
    first_format: ClassVar[int]  # The stored format that brought it. It has no default.
    edits: ClassVar[bool] = True  # Whether it can change the state, or only a status.
    affects_joins: ClassVar[bool] = False  # Whether it can leave out a `join`, or bring one back.
    remedy: ClassVar[str] = "{verb} {number}"  # The line offered for a referee to finish.
    no_effect: ClassVar[str] = "no open foul"  # Why it may do nothing to an action that it names.

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "usage" in vars(cls):
            RULINGS.append(cls)

    def edit(self, script: Script, rules: Ruleset) -> ScriptChange:
        """What it changes in the script. Raises MalformedError if it can't be made."""
        raise NotImplementedError

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        targets = [reference(words)]
        while words:
            targets.append(reference(words))
        return cls(tuple(targets))

    @property
    def format(self) -> int:  # type: ignore[override]
        return max(self.first_format, 2 if TurnOf in map(type, self.targets) else 1)

    def words(self) -> Sequence[object]:
        return [
            (f"turn:{each.round}:", Name(each.meeple))
            if isinstance(each, TurnOf)
            else spelled(each)
            for each in self.targets
        ]

    def deed(self) -> str:
        return f"A ruling was made to {self.verb} {listed(map(spelled, self.targets))}"

    @classmethod
    def read_with(cls, words: Arguments, rules: Ruleset, reader: LineReader) -> Self:
        """As `read`. A ruling that holds another line overrides this instead."""
        return cls.read(words, rules)

    @classmethod
    def trial(cls, number: int, action: Action) -> Self:
        """A ruling of this kind on that action, to find out whether one could be made."""
        return cls((number,))

    def unaffected_targets(self, named: list[int], ruled: set[int]) -> list[int]:
        """The actions to warn of, among those that it named to no effect."""
        return [number for number in named if number not in ruled]


class Closing(Ruling, frozen=True):
    """A ruling that closes open fouls with its `verdict`, and leaves the play as it is."""

    verdict: ClassVar[type[verdicts.Ruled]]
    edits = False

    def edit(self, script: Script, rules: Ruleset) -> ScriptChange:
        named, status = script.numbers(self.targets, rules), script.standing.status
        return ScriptChange([self.verdict(n) for n in named if status.get(n) == "open"])


class Uphold(Closing, frozen=True):
    usage = "uphold ACTION..."
    first_format = 1
    verdict = verdicts.FoulUpheld


class Settle(Closing, frozen=True):
    usage = "settle ACTION..."
    first_format = 1
    verdict = verdicts.FoulSettled


class Revert(Ruling, frozen=True):
    """Leaves its targets out of the script."""

    usage = "revert ACTION..."
    first_format = 1
    affects_joins = True
    no_effect = "can't be reverted"

    def edit(self, script: Script, rules: Ruleset) -> ScriptChange:
        going = {n for n in script.numbers(self.targets, rules) if not why_unchangeable(script, n)}
        for number in (script.number(r) for r in self.targets if isinstance(r, int | str)):
            bar, join = why_unchangeable(script, number), script.entries[number - 1].taken.action
            if isinstance(join, Join):
                bar = _why_join_stays(script, join, number, going)
            if bar:
                raise MalformedError(f"can't revert action {number}: {bar}")
            going.add(number)
        ruled: list[Event] = [verdicts.ActionReverted(n, None) for n in sorted(going)]
        return ScriptChange(ruled, dict.fromkeys(going))

    def unaffected_targets(self, named: list[int], ruled: set[int]) -> list[int]:
        return [] if ruled else named


class Amend(Ruling, Rewording, Generic[Asked], frozen=True):
    """Treats its one target as if it were `instead`."""

    instead: Asked
    time: Moment | None = None
    names_meeple: bool = False  # Otherwise it stays the same Meeple's.

    usage = "amend ACTION [TIME] [MEEPLE:] VERB ARGUMENTS"
    remedy = "{verb} {number} {phrase}"
    first_format = 1
    holds = (Round, Set, Seen, Rule)

    @classmethod
    def read_with(cls, words: Arguments, rules: Ruleset, reader: LineReader) -> "Amend[Any]":
        target, line = single(words, cls.verb), words.rest()
        if not line:
            raise MalformedError(f"give the whole action as it should be; write: {cls.usage}")
        names_meeple = line[1:2] == [":"]
        if names_meeple or cls.may_hold(line[0]):
            instead = reader.action(line)
        else:
            instead = reader.meeple_action(reader.amender(target), line)
        if instead.unrolled:
            raise MalformedError("an amended action gives its own roll; nothing is rolled for it")
        return Amend((target,), instead, names_meeple=names_meeple)

    @classmethod
    def trial(cls, number: int, action: Action) -> "Amend[Any]":
        return Amend((number,), action)

    @property
    def format(self) -> int:  # type: ignore[override]
        plain = self.instead.actor and not (self.time or self.names_meeple)
        return max(self.instead.format, 1 if plain else 2)

    def words(self) -> Sequence[object]:
        return [*super().words(), *_said(self.instead, self.time, self.names_meeple)]

    def applied(self, taken: ActionTaken) -> ActionTaken:
        return replace(taken, action=self.instead, time=self.time or taken.time)

    def edit(self, script: Script, rules: Ruleset) -> ScriptChange:
        number = script.only(self.targets[0])
        if bar := why_unchangeable(script, number):
            raise MalformedError(f"can't amend action {number}: {bar}")
        taken = script.worded(number).taken
        old, new = taken.action, self.instead
        if End in (type(old), type(new)):
            raise MalformedError("amend can't replace an end or put one in; use revert or insert")
        if old.actor is None and not isinstance(old, self.holds):
            raise MalformedError(f"can't amend action {number}: revert the `{old.verb}` instead")
        if None in (old.actor, new.actor) and old.verb != new.verb:
            wanted = "a Meeple's action" if old.actor else f"another `{old.verb}`"
            raise MalformedError(f"action {number} ({old.verb}) can only be amended to {wanted}")
        amended = StandingAction(self.applied(taken), len(script.entries) + 1)
        return ScriptChange([verdicts.ActionAmended(number)], {number: amended})


class Insert(Ruling, Rewording, Generic[Asked], frozen=True):
    """Treats its `line` as taken just after its one target."""

    line: Asked
    time: Moment | None = None

    usage = "insert ACTION [TIME] MEEPLE: VERB ARGUMENTS"
    remedy = "{verb} {number} "
    first_format = 2
    holds = (Round, Rule)

    @property
    def format(self) -> int:  # type: ignore[override]
        return max(self.line.format, self.first_format)

    @classmethod
    def read_with(cls, words: Arguments, rules: Ruleset, reader: LineReader) -> "Insert[Any]":
        target, line = single(words, cls.verb), [words.word("its line"), *words.rest()]
        if line[1:2] != [":"] and reader.is_line(line[0]) and not cls.may_hold(line[0]):
            raise MalformedError("insert takes a Meeple's action, a `round` or a `rule`")
        if (action := reader.action(line)).unrolled:
            raise MalformedError("an inserted action gives its own roll; nothing is rolled for it")
        return Insert((target,), action)

    @classmethod
    def trial(cls, number: int, action: Action) -> "Insert[Any]":
        return Insert((number,), action)

    def words(self) -> Sequence[object]:
        return [*super().words(), *_said(self.line, self.time, names_meeple=True)]

    def deed(self) -> str:
        return f"{self.line.deed()}, just after action {spelled(self.targets[0])}"

    def applied(self, taken: ActionTaken) -> ActionTaken:
        return ActionTaken(self.line, self.time or taken.time)

    def edit(self, script: Script, rules: Ruleset) -> ScriptChange:
        after, number = script.only(self.targets[0]), len(script.entries) + 1
        late = StandingAction(self.applied(script.worded(after).taken), number)
        return ScriptChange([verdicts.ActionInserted(after)], {number: late}, inserts_after=after)

    def unaffected_targets(self, named: list[int], ruled: set[int]) -> list[int]:
        return []


class Overturn(Ruling, frozen=True):
    """Undoes an earlier ruling, and gives back to each action what that one changed."""

    usage = "overturn RULING"
    affects_joins = True
    first_format = 2

    @classmethod
    def read(cls, words: Arguments, rules: Ruleset) -> Self:
        return cls((single(words, cls.verb),))

    def edit(self, script: Script, rules: Ruleset) -> ScriptChange:
        number = script.only(self.targets[0])
        entry, marks = script.entries[number - 1], script.standing.marks
        ruling = entry.taken.action
        if not isinstance(ruling, Ruling):
            raise MalformedError(
                f"action {number} ({ruling.verb}) is no ruling; to undo it, revert it"
            )
        if isinstance(ruling, Overturn):
            raise MalformedError("an overturn can't be overturned; make the first ruling again")
        if script.standing.status.get(number) == "overturned":
            raise MalformedError(f"ruling {number} is overturned already")
        marked = [event.action for event in entry.events if isinstance(event, verdicts.Ruled)]
        for n in (*marked, number):
            if marks.get(n) and (later := marks[n][-1].ruling.number) != number:
                raise MalformedError(
                    f"can't overturn ruling {number}: ruling {later} has changed action {n} since"
                )
        ruled: list[Event] = [verdicts.RulingOverturned(number)]
        ruled += [verdicts.ActionRestored(n, script.former_status(n)) for n in marked]
        actions: dict[int, StandingAction | None] = {}
        if isinstance(ruling, Insert):
            actions[number] = None
        if ruling.edits:
            actions |= {n: script.worded(n, without=number) for n in marked}
        return ScriptChange(ruled, actions, overturns=number)


def edits_script(action: Action) -> bool:
    """Whether it is a ruling that can change the state."""
    return isinstance(action, Ruling) and action.edits


def why_unchangeable(script: Script, number: int) -> str | None:
    """Why that action can't be reverted or amended, if it can't."""
    action = script.entries[number - 1].taken.action
    if isinstance(action, Ruling) and not isinstance(action, Overturn):
        return f"'{action.verb}' is a ruling; to undo it, write: overturn {number}"
    if isinstance(action, Join | Idle | Unidle | Rename | Overturn):
        return f"'{action.verb}' can't be undone"
    return None if script.in_play(number) else "it is already reverted"


def _why_join_stays(script: Script, join: Join, joined: int, going: set[int]) -> str | None:
    if not script.in_play(joined):
        return "it is already reverted"
    for number in script.order(joined - 1):
        standing = script.in_play(number)
        if (
            standing
            and number not in (joined, *going)
            and join.name in standing.taken.action.named()
        ):
            return f"action {number} names {join.name}; to take them out of play, use idle"
    return None


def _said(action: Action, time: Moment | None, names_meeple: bool) -> list[object]:
    when = [stamp(time)] if time else []
    who = [(Name(action.actor), ":")] if names_meeple and action.actor else []
    return [*when, *who, action.verb, *action.words()]
