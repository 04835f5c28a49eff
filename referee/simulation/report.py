"""A simulation's results, with the sentences that tell them."""

from msgspec import field
from msgspec.structs import force_setattr

from .lead import Lead, lead, notes, sides
from .results import Results


class Report(Results, frozen=True):
    """`lead` is worked out from the rest."""

    lead: Lead = field(default_factory=Lead)

    def __post_init__(self) -> None:
        force_setattr(self, "lead", lead(self))

    def sentences(self) -> list[str]:
        return [self.lead.answer, *self.lead.findings, *self.lead.played]

    def sides(self) -> tuple[str, str]:
        """The rules that set apart the base and what is compared with it."""
        return sides(self)

    def notes(self) -> list[str]:
        """How to read the measures' figures."""
        return list(notes(self))
