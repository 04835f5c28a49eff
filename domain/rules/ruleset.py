"""The rules in force at one moment, as a value. Changing one makes a new Ruleset."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from msgspec import Struct, field
from msgspec.structs import replace

from ..board import SIZES, IslandName
from ..events.base import Event
from ..events.table import AmendmentEnacted, AmendmentWithdrawn, RuleAmended
from ..meeple import Meeple
from ..settings import DEFAULTS
from ..table import Table
from .amendments.amendment import InForce, amended, check
from .amendments.references import MeepleRef, Run
from .amendments.triggers import Trigger
from .amendments.verbs import finished
from .amendments.victory import Victory
from .gates import worthy_by_default
from .tracked import Fact, Tracked, format_1_values
from .verb import Verb, verb_of
from .verbs import declared_actions, declared_values

LAST_PHASE = 6
PHASES = range(1, LAST_PHASE + 1)


class Ruleset(Struct, frozen=True, dict=True):
    """A game's settings and amendments. Its verbs and values are worked out on first use."""

    settings: dict[str, str] = field(default_factory=DEFAULTS.copy)
    enactments: tuple[AmendmentEnacted, ...] = ()

    def after(self, event: Event) -> "Ruleset":
        if isinstance(event, AmendmentEnacted):
            return replace(self, enactments=(*self.enactments, event))
        if isinstance(event, AmendmentWithdrawn):
            return replace(
                self, enactments=tuple(e for e in self.enactments if e.name != event.name)
            )
        assert isinstance(event, RuleAmended)
        return self.under({event.setting: event.value})

    def under(self, settings: Mapping[str, str]) -> "Ruleset":
        return replace(self, settings={**self.settings, **settings})

    def check(self, text: str) -> int:
        """The format that an amendment needs. Raises AmendmentError unless it fits these rules."""
        return _check(self.in_force, text)

    @cached_property
    def in_force(self) -> InForce:
        phases = tuple(kind.phase_under(self.settings) for kind in declared_actions())
        rules = _standard(phases)
        for enactment in self.enactments:
            rules = _amended(rules, enactment)
        return rules

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        """The Meeples' verbs, in Phase order."""
        verbs = sorted(self.in_force.verbs.values(), key=_place)
        return {verb.name: finished(verb, self.in_force.every.values()) for verb in verbs}

    @cached_property
    def values(self) -> Mapping[str, Tracked]:
        return self.in_force.values

    @cached_property
    def triggers(self) -> tuple[Trigger, ...]:
        return self.in_force.triggers

    @cached_property
    def victory(self) -> Victory | None:
        return self.in_force.victory

    @cached_property
    def reads_now(self) -> bool:
        """Whether anything that an amendment has enacted reads `game.now`."""
        rules = self.in_force
        programs = (
            *(program for verb in self.verbs.values() for program in verb.tests + verb.scripts),
            *(trigger.script for trigger in self.triggers),
            *rules.worthy.values(),
            *rules.enactments.values(),
            self.victory.test if self.victory else None,
        )
        return any(program.reads_now for program in programs if program)

    def worthy(self, state: Table, meeple: Meeple, island: IslandName) -> bool:
        if test := self.in_force.worthy.get(island):
            return test.holds(Run(state, {"me": MeepleRef(meeple.name)}))
        return worthy_by_default(meeple, island)

    @cached_property
    def within(self) -> dict[tuple[int, int], list[Verb]]:
        """The verbs on offer from one Phase up to and including another."""
        listed = [verb for verb in self.verbs.values() if verb.listed]
        return {
            (a, b): [verb for verb in listed if _is_within(verb, a, b)]
            for a in PHASES
            for b in PHASES[a - 1 :]
        }

    @cached_property
    def left_behind(self) -> dict[tuple[int, int], list[Verb]]:
        """The mandatory verbs that a Turn leaves behind as it goes from one Phase to another."""
        mandatory = [verb for verb in self.verbs.values() if verb.mandatory]
        return {
            (left, entered): [v for v in mandatory if v.phase and left <= v.phase < entered]
            for left in PHASES
            for entered in PHASES
        }

    @cached_property
    def of_the_game(self) -> dict[str, Fact]:
        return _facts(tuple(v for v in self.values.values() if v.of not in ("meeple", "token")))

    @cached_property
    def of_a_meeple(self) -> dict[str, Fact]:
        """By what follows the Meeple's name, with each Token's together."""
        parts = _facts(tuple(v for v in self.values.values() if v.of in ("meeple", "token")))
        return dict(sorted(parts.items(), key=lambda part: (None, *SIZES).index(part[1].token)))

    def fact(self, name: str) -> Fact:
        """Take a canonical name apart, from its end, since a Meeple's name may hold dots."""
        if fact := self._known.get(name):
            return fact
        for part, fact in self.of_a_meeple.items():
            if name.endswith("." + part):
                return self._known.setdefault(name, fact._replace(owner=name[: -len(part) - 1]))
        raise KeyError(name)

    @cached_property
    def _known(self) -> dict[str, Fact]:
        return self.of_the_game.copy()


def _place(verb: Verb) -> int:
    """A verb that a setting has freed keeps its place in the table."""
    return verb.phase or getattr(verb.make, "phase", None) or LAST_PHASE + 1


def _is_within(verb: Verb, first: int, last: int) -> bool:
    return verb.phase is None or (
        (first <= verb.phase or "turn.phase" in verb.waived)
        and (verb.phase <= last or "turn.owed" in verb.waived)
    )


@lru_cache(maxsize=4)
def _standard(phases: tuple[int | None, ...]) -> InForce:
    verbs = map(verb_of, declared_actions(), phases)
    values = (*format_1_values(), *declared_values())
    return InForce({verb.name: verb for verb in verbs}, {value.name: value for value in values})


@lru_cache(maxsize=512)
def _amended(before: InForce, enactment: AmendmentEnacted) -> InForce:
    return amended(before, enactment.text, enactment.action)


_check = lru_cache(maxsize=512)(check)


@lru_cache(maxsize=32)
def _facts(values: Iterable[Tracked]) -> dict[str, Fact]:
    return {name: fact for value in values for name, fact in value.facts()}
