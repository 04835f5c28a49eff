"""`enact`: the line that changes the rules by an amendment."""

from collections.abc import Callable, Iterator, Sequence

from .. import facts
from ..action import RESERVED_UP_TO, Name
from ..errors import MalformedError
from ..events.base import Event
from ..events.table import AmendmentEnacted
from ..events.taken import ActionTaken
from ..limits import MAX_AMENDMENTS
from ..state import State
from .amendments.document import AmendmentError, Document, tidy
from .amendments.references import Run
from .amendments.verbs import performed
from .lines import Line
from .ruleset import Ruleset


class Enact(Line, frozen=True):
    """Enacts an amendment. It holds the whole text, so a game needs nothing beside its log."""

    name: str
    text: str
    since: int = 2  # The newest format whose words it uses.

    usage = "enact FILE.toml, or the amendment's text between two lines of ``` after a bare enact"

    @property
    def format(self) -> int:  # type: ignore[override]
        return self.since

    @classmethod
    def of(cls, text: str, rules: Ruleset) -> "Enact":
        """The action that enacts a text. Raises AmendmentError unless it fits those rules."""
        return cls(Document(text := tidy(text)).parts.name, text, rules.check(text))

    @classmethod
    def loaded(cls, name: str, load: Callable[[str], str], rules: Ruleset) -> "Enact":
        """The action that enacts a file. A mistake is reported with the file's name and line."""
        try:
            return cls.of(load(name), rules)
        except AmendmentError as error:
            raise MalformedError(f"{name}:{error.line}: {error.cause}") from None

    def slips(self, rules: Ruleset, file: str | None = None) -> list[str]:
        """What it says but surely doesn't mean, each with its line, and its file if it has one."""
        found = self._slips(rules)
        return [f"{file}:{slip.line}: {slip.cause}" if file else str(slip) for slip in found]

    def refuse_slips(self, rules: Ruleset, file: str | None = None) -> None:
        """Raise MalformedError if it has any."""
        if found := self._slips(rules):
            first, *rest = *self.slips(rules, file), "To enact it as it is, use `do --force`."
            if file:
                raise MalformedError("\n".join([first, *rest]))
            raise AmendmentError(found[0].line, "\n".join([found[0].cause, *rest]))

    def _slips(self, rules: Ruleset) -> Sequence[AmendmentError]:
        from .amendments.slips.finding import slips  # Reading a stored game never needs it.

        return slips(rules.in_force, self.text)

    def laid_over(self, rules: Ruleset, action: int) -> Ruleset:
        rules.check(self.text)
        return rules.after(AmendmentEnacted(self.name, self.text, action))

    def words(self) -> Sequence[object]:
        return [Name(self.name)]

    def named(self) -> set[str]:
        return set()

    def deed(self) -> str:
        return f"The amendment {self.name} was enacted"

    def flaw(self, state: State) -> str | None:
        if len(state.rules.enactments) >= MAX_AMENDMENTS:
            return f"a game holds at most {MAX_AMENDMENTS} amendments"
        state.rules.check(self.text)
        return None

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        enacted = AmendmentEnacted(self.name, self.text, state.action + 1)
        events = [*_cleared(state, state.rules.after(enacted)), enacted]
        state = state.after(events)
        if once := state.rules.in_force.enactments[self.name]:
            events += performed(once, Run(state, {}), f"the `do` of {self.name}", enacted.action)
        return events


def _cleared(state: State, rules: Ruleset) -> Iterator[Event]:
    """The events that clear each built-in value whose name the new rules have taken."""
    taken = [old for name, old in state.rules.values.items() if rules.values[name] != old]
    taken = [old for old in taken if old.format > RESERVED_UP_TO]
    for name in facts.every_name(state) if taken else ():
        if (old := state.rules.fact(name).tracked) in taken and facts.read(
            state, name
        ) != old.start:
            yield facts.correction(state, name, None)
