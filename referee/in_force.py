"""The rules of one game at one moment, in words, each part with the action that enacted it."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..domain.board import ISLANDS
from ..domain.entry import Entry
from ..domain.errors import MalformedError
from ..domain.events.taken import ActionTaken
from ..domain.rules.amendments.document import ActionPart, Document, Parts
from ..domain.rules.decide import decide
from ..domain.rules.enact import Enact
from ..domain.rules.verb import Verb
from ..domain.state import State
from ..domain.words import listed, spoken
from ..projections.narration import outcome
from . import wording
from .amendments import loader
from .plain import File
from .reference import Article, articles_of

_OWNERS = {"meeple": "Each Meeple", "token": "Each Token", "game": "The game"}
_OCCASIONS = {
    "round": "When a round begins:",
    "recolour": "When an action changes a Square's colour:",
    "move": "When an action moves a Token:",
}


class Clause(Struct, frozen=True):
    """`steps` are its effects in words, and `code` is what the amendment wrote."""

    id: str
    text: str
    enacted: int
    steps: list[str] = []
    code: str | None = None


class VerbTerms(Struct, frozen=True):
    """`enacted` is None for the game's own verbs. `clauses` are what amendments have added."""

    verb: str
    usage: str
    phase: int | None
    mandatory: bool
    text: str
    enacted: int | None
    repealed: int | None
    clauses: list[Clause]


class Amendment(Struct, frozen=True):
    name: str
    enacted: int
    source: str
    text: str


class Rulebook(Struct, frozen=True):
    """`clauses` are the values, Worthy tests, triggers, and what was done at enactment."""

    action: int
    amendments: list[Amendment]
    turn: list[VerbTerms]
    clauses: list[Clause]
    settings: dict[str, str]
    rules: list[Article]


class Checked(Struct, frozen=True):
    """What one amendment would bring. `outcome` is what enacting it now would change."""

    amendment: Amendment
    turn: list[VerbTerms]
    clauses: list[Clause]
    outcome: list[str]
    warnings: list[str]


def rulebook(state: State, name: str | None = None) -> Rulebook:
    texts = [(Document(e.text).parts, e.action) for e in state.rules.enactments]
    made: dict[str, int] = {}
    repealed: dict[str, int] = {}
    added: defaultdict[str, dict[str, Clause]] = defaultdict(dict)
    general: dict[str, Clause] = {}
    for parts, action in texts:
        repealed |= dict.fromkeys(parts.repeal, action)
        for verb, part in parts.actions.items():
            if part.takes is not None:
                made[verb], added[verb] = action, {}
                repealed.pop(verb, None)
            added[verb] |= {clause.id: clause for clause in _of_a_verb(verb, part, action)}
        for clause in _of_the_game(parts, action):
            if clause.id not in general or clause.id.startswith("worthy."):
                general[clause.id] = clause
    turn = [
        VerbTerms(
            word, verb.usage, verb.phase, verb.mandatory, _terms(verb),
            made.get(word), repealed.get(word), list(added[word].values()),
        )
        for word, verb in state.rules.verbs.items()
    ]  # fmt: skip
    return Rulebook(
        state.action,
        [Amendment(parts.name, action, parts.source, parts.text) for parts, action in texts],
        turn,
        list(general.values()),
        dict(state.settings),
        articles_of(state.rules, name),
    )


def check(file: File, state: State | None = None, *, encoding: str | None = None) -> Checked:
    """An amendment's file, or one of ours by name, as if enacted in that state or a new game.

    Raises MalformedError for any mistake in it. Nothing is stored.
    """
    state, warnings = state or State(), list[str]()
    enact = Enact.loaded(str(file), loader(Path(), warnings.append, encoding), state.rules)
    if flaw := enact.flaw(state):
        raise MalformedError(flaw)
    return replace(checked(enact, state), warnings=warnings)


def checked(enact: Enact, state: State) -> Checked:
    taken, action = ActionTaken(enact), state.action + 1
    events = decide(state, taken)
    book = rulebook(state.after(events))
    turn = [
        replace(verb, clauses=clauses)
        for verb in book.turn
        if (clauses := [clause for clause in verb.clauses if clause.enacted == action])
        or action in (verb.enacted, verb.repealed)
    ]
    clauses = [clause for clause in book.clauses if clause.enacted == action]
    led_to = outcome(Entry(action, taken, events[1:]))
    return Checked(book.amendments[-1], turn, clauses, led_to, [])


def _terms(verb: Verb) -> str:
    if verb.phase is None:
        return "outside the Turn"
    terms = ["mandatory"] * verb.mandatory
    # Draws and discards share a limit that `limit` doesn't express.
    if verb.takes is not None or verb.limit == "token":
        terms += [{"turn": "once a Turn", "token": "once a Token"}.get(verb.limit, "no limit")]
    terms += [f"on {ISLANDS[verb.needs].title}"] if verb.needs else []
    terms += ["the Token becomes Last"] if verb.moves else []
    return ", ".join(terms)


def _of_a_verb(verb: str, part: ActionPart, action: int) -> Iterator[Clause]:
    if part.takes is None and part.phase is not None:
        yield Clause(f"{verb}:phase", f"It belongs to Phase {part.phase}.", action)
    if part.takes is None and part.mandatory is not None:
        duty = "mandatory" if part.mandatory else "optional"
        yield Clause(f"{verb}:mandatory", f"It is {duty}.", action)
    for id, source in part.require.items():
        text = f"Only if {wording.condition(source)} ({verb}.{id})."
        yield Clause(f"{verb}.{id}", text, action, code=source)
    if part.waive:
        yield Clause(f"{verb}:waive:{action}", f"It is free of {listed(part.waive)}.", action)
    if part.do is not None:
        text = "After its other effects:" if part.takes is None else "Its effects:"
        yield Clause(f"{verb}:do:{action}", text, action, wording.effects(part.do), part.do)


def _of_the_game(parts: Parts, action: int) -> Iterator[Clause]:
    for name, value in parts.values.items():
        start = spoken(tuple(value.start) if isinstance(value.start, list) else value.start)
        text = f"{_OWNERS[value.of]} has {name}, which starts as {start}."
        yield Clause(f"values.{name}", text, action)
    for island, shore in ISLANDS.items():
        if source := parts.worthy.get(island):
            text = f"Worthy of Gate {shore.gate} ({shore.title}) if {wording.condition(source)}."
            yield Clause(f"worthy.{island}", text, action, code=source)
    for place, when in enumerate(parts.when, 1):
        steps = wording.effects(when.do)
        yield Clause(f"when:{action}:{place}", _OCCASIONS[when.event], action, steps, when.do)
    if parts.do is not None:
        steps = wording.effects(parts.do)
        yield Clause(f"do:{action}", "Once, at enactment:", action, steps, parts.do)
