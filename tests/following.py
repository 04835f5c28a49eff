"""Invented games as `follow` has them once they are judged."""

from boardgamia.domain.rules.ruleset import Ruleset
from boardgamia.referee.evidence.dice.log import read_rolls
from boardgamia.referee.evidence.edits.own_lines import OwnLines
from boardgamia.referee.evidence.page.layout import layout_of
from boardgamia.referee.evidence.reconstruction import Reconstructor
from boardgamia.referee.evidence.wiki.history import revisions
from boardgamia.referee.follow.case import Case
from boardgamia.referee.load.text_files import loader, read_plain


def read_layout(path, rules=None):
    text = read_plain(path, 1, print) if path else ""
    return layout_of(text, str(path), rules or Ruleset())


def case_of(history, rolls=None, lines="", layout=None, **more):
    """From the paths of an export, rolls and a layout, and the text of the referee's lines."""
    warnings = []
    warn = warnings.append
    own = OwnLines(lines, "referee.txt", loader(None, warn), warn)
    plan = read_layout(layout, own.rules)
    edits = list(revisions([history], None, warn))
    reconstructor = Reconstructor(plan, rolls and read_rolls(rolls, warn), own, warnings)
    list(reconstructor.follow(edits))
    return Case("Tracker", reconstructor, reconstructor.result(), edits[-1], **more)
