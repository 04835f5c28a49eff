"""Commands that need no game: `rules`, `rank`."""

import click

from ....api import MalformedError
from ....domain import hands, settings
from ....domain.errors import unknown
from ....domain.notation.arguments import hand_of
from ....domain.rules import rulebook
from ..output import print_json, say
from .common import json_option, present, settings_option


@click.command()
@click.argument("name", metavar="[RULE|SETTING]", required=False)
@json_option
def rules(name: str | None, as_json: bool) -> None:
    """Explain a rule id or a setting, and what it rests on.

    With no name, list them all. The first part of an id, such as paint, lists its family.
    """
    articles = rulebook.RULES | rulebook.SETTINGS
    wanted = (name or "").lower().removeprefix("rule.").replace("color", "colour")
    wanted = wanted.removesuffix(".type")
    found = {key: a for key, a in articles.items() if wanted in ("", key, key.partition(".")[0])}
    if not found:
        raise MalformedError(unknown("rule or setting", wanted, articles))
    if as_json:
        rows = [
            {"id": key, **article._asdict(), "default": settings.DEFAULTS.get(key)}
            for key, article in found.items()
        ]
        print_json({"rules": rows})
    elif name:
        for place, (key, article) in enumerate(found.items()):
            if place:
                say()
            _explain(key, article)
    else:
        _index(found)


def _explain(key: str, article: rulebook.Article) -> None:
    say((key, "bold"))
    say(article.text, indent=2)
    if key in settings.DEFAULTS:
        say(f"Default: {settings.DEFAULTS[key]}. Change it with `rule {key} VALUE`.", indent=2)
    if article.setting:
        say(f"The setting {article.setting} bears on it.", indent=2)
    for basis in article.basis:
        say(f"Rests on {rulebook.source(basis)}", indent=2, hang=2)


def _index(articles: dict[str, rulebook.Article]) -> None:
    for heading, keys in (("Rules", rulebook.RULES), ("Settings", rulebook.SETTINGS)):
        say((heading, "bold"))
        for key in keys:
            marks = ",".join(dict.fromkeys(basis[0] for basis in articles[key].basis))
            say((f"{key:<21}", "cyan"), (f"{f'[{marks}]':<6}", "dim"), articles[key].text, hang=27)
        say()
    say("[T] the two enacted texts   [A] another enacted proposal   [D] our decision")


@click.command()
@click.argument("numbers", metavar="N...", nargs=-1)
@settings_option("--rule", "rules", "A setting, as other-number=different.")
@json_option
def rank(numbers: tuple[str, ...], rules: dict[str, str], as_json: bool) -> None:
    """Rank a Hand of up to six numbers."""
    hand, reading = hand_of(numbers), (settings.DEFAULTS | settings.checked(rules))["other-number"]
    ranked = hands.rank(hand, reading)
    present(
        ranked._asdict(),
        as_json,
        lambda _: say(hands.describe(hand, reading) if hand else "An empty Hand is Unranked."),
    )
