"""`enact`: the line that changes the rules by an amendment."""

from collections.abc import Callable, Sequence

from ..action import Name
from ..errors import MalformedError
from ..events.base import Event
from ..events.table import AmendmentEnacted
from ..events.taken import ActionTaken
from ..state import State
from .amendments.document import AmendmentError, Document, tidy
from .amendments.limits import MAX_AMENDMENTS
from .amendments.things import Run
from .amendments.verbs import performed
from .lines import Line
from .ruleset import Ruleset


class Enact(Line, frozen=True):
    """It holds the whole text, so a game needs nothing beside its log. The `Reader` reads it."""

    name: str
    text: str

    usage = "enact FILE.toml, or the amendment's text between two lines of ``` after a bare enact"
    format = 2

    @classmethod
    def of(cls, text: str, rules: Ruleset) -> "Enact":
        """Raises AmendmentError unless it can be laid over those rules."""
        enact = cls(Document(text := tidy(text)).parts.name, text)
        enact.laid_over(rules, 0)
        return enact

    @classmethod
    def loaded(cls, name: str, load: Callable[[str], str], rules: Ruleset) -> "Enact":
        """From the file of that name, in which any mistake is placed."""
        try:
            return cls.of(load(name), rules)
        except AmendmentError as error:
            raise MalformedError(f"{name}:{error.line}: {error.cause}") from None

    def laid_over(self, rules: Ruleset, action: int) -> Ruleset:
        amended = rules.after(AmendmentEnacted(self.name, self.text, action))
        _ = amended.in_force
        return amended

    def words(self) -> Sequence[object]:
        return [Name(self.name)]

    def deed(self) -> str:
        return f"The amendment {self.name} was enacted"

    def flaw(self, state: State) -> str | None:
        if len(state.rules.enactments) >= MAX_AMENDMENTS:
            return f"a game holds at most {MAX_AMENDMENTS} amendments"
        self.laid_over(state.rules, state.action + 1)
        return None

    def effects(self, state: State, taken: ActionTaken) -> list[Event]:
        enacted = AmendmentEnacted(self.name, self.text, state.action + 1)
        state = state.after([enacted])
        once = state.rules.in_force.enactments[self.name]
        if once is None:
            return [enacted]
        return [
            enacted,
            *performed(once, Run(state, {}), f"the `do` of {self.name}", enacted.action),
        ]
