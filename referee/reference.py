"""Questions that need no game: what a rule says, and how a Hand ranks."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from ..domain import hands, settings
from ..domain.errors import MalformedError, unknown
from ..domain.rules import rulebook
from ..domain.rules.ruleset import Ruleset


class Article(Struct, frozen=True):
    """A rule or a setting. `setting` is one that bears on it; `default` is a setting's own."""

    id: str
    text: str
    basis: tuple[str, ...]
    setting: str | None
    default: str | None

    @property
    def is_setting(self) -> bool:
        return self.id in rulebook.SETTINGS

    @property
    def sources(self) -> list[str]:
        """What it rests on, in words."""
        return [rulebook.source(basis) for basis in self.basis]


def rules(name: str | None = None) -> list[Article]:
    """The rule or setting of that name, or the family whose ids begin with it, or all of them."""
    return articles_of(Ruleset(), name)


def articles_of(ruleset: Ruleset, name: str | None) -> list[Article]:
    known = rulebook.articles(ruleset) | rulebook.SETTINGS
    wanted = (name or "").lower()
    if not any(wanted in (id, id.partition(".")[0]) for id in known):
        wanted = wanted.removeprefix("rule.").replace("color", "colour").removesuffix(".type")
    found = [
        Article(id, article.text, article.basis, article.setting, settings.DEFAULTS.get(id))
        for id, article in known.items()
        if wanted in ("", id, id.partition(".")[0])
    ]
    if not found:
        raise MalformedError(unknown("rule or setting", wanted, known))
    return found


def rank(
    hand: Sequence[int], other_number: str = "any", *, rules: Mapping[str, str] | None = None
) -> hands.Rank:
    """Rank a Hand under that reading of `other-number`, unless `rules` gives another."""
    return hands.rank(hand, settings.checked(rules or {}).get("other-number", other_number))
