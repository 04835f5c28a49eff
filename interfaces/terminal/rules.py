"""`rules`: what each rule and setting says, and what it rests on."""

from itertools import groupby

import click

from ... import api
from ...api import Article
from .amendments import show_rulebook
from .options import at_option, db_option, encoding_option, json_option, open_game
from .output import print_json, say


@click.command()
@click.argument("name", metavar="[RULE|SETTING]", required=False)
@click.option("--game", metavar="GAME", help="The rules in force in this game.")
@at_option
@encoding_option
@json_option
@db_option
def rules(
    name: str | None, game: str | None, at: str | None, as_json: bool, db: str | None
) -> None:
    """Explain a rule id or a setting, and what it rests on.

    With no name, list them all. The first part of an id, such as paint, lists its family.
    With --game and no name, print the Turn as it stood, and which action enacted each part.
    """
    if at is not None and game is None:
        raise click.UsageError("--at is a point in a game; name the game with --game")
    book = None if game is None else open_game(game, db).rules(name, at)
    articles = book.rules if book else api.rules(name)
    if as_json:
        print_json(book or {"rules": articles})
    elif name:
        for place, article in enumerate(articles):
            if place:
                say()
            _explain(article)
    elif book:
        show_rulebook(book)
    else:
        _index(articles)


def _explain(article: Article) -> None:
    say((article.id, "bold"))
    say(article.text, indent=2)
    if article.default is not None:
        say(f"Default: {article.default}. Change it with `rule {article.id} VALUE`.", indent=2)
    if article.setting:
        say(f"The setting {article.setting} bears on it.", indent=2)
    for source in article.sources:
        say(f"Rests on {source}", indent=2, hang=2)


def _index(articles: list[Article]) -> None:
    for is_setting, part in groupby(articles, key=lambda article: article.is_setting):
        say(("Settings" if is_setting else "Rules", "bold"))
        for article in part:
            marks = f"[{','.join(dict.fromkeys(basis[0] for basis in article.basis))}]"
            say((f"{article.id:<21}", "cyan"), (f"{marks:<6}", "dim"), article.text, hang=27)
        say()
    say("[T] the two enacted texts   [A] another enacted proposal   [D] our decision")
