"""Reading a page as someone who looks at it would."""

import re
from pathlib import Path

from helpers import exported

from boardgamia.api import rank

# Read from what is drawn, not from the page's data.
DRAWN = """() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const numbers = (hand) => all(".die", hand).map((die) => Number(die.textContent));
  const facts = {}, ranks = {};
  for (const square of all(".square")) facts[square.dataset.fact] = square.dataset.colour;
  for (const token of all(".boards .token")) {
    const at = token.closest(".square")?.dataset.square ?? token.parentNode.firstChild.textContent.match(/\\d+/)[0];
    facts[`${token.dataset.token}.position`] = Number(at);
    facts[`${token.dataset.token}.kittens`] = Number(token.querySelector("sup")?.textContent ?? 0);
  }
  for (const gate of all(".island [data-fact^='gate.']")) facts[gate.dataset.fact] = gate.textContent.slice(5);
  for (const royal of all(".island [data-fact^='royal.']"))
    facts[royal.dataset.fact] = royal.matches(".crowned") ? royal.textContent.slice(2) : null;
  for (const hand of all("#meeples .hand")) {
    facts[hand.dataset.fact] = numbers(hand);
    ranks[hand.dataset.fact] = hand.lastChild.textContent;
  }
  for (const card of all("[data-meeple]")) {
    facts[`${card.dataset.meeple}.sprint`] = Number(card.querySelector(".sprint").textContent.slice(7));
    facts[`${card.dataset.meeple}.idle`] = card.matches(".idle");
    facts[`${card.dataset.meeple}.claimed`] = !!card.querySelector(".claimed");
  }
  return { facts, ranks, where: document.getElementById("where").textContent };
}"""


def opened(page, game, fragment=""):
    file = Path("viewer.html").resolve()
    file.write_text(exported(game, "html"), encoding="utf-8")
    page.goto(file.as_uri() + fragment)
    return file.as_uri()


def assert_agrees(page, game, at):
    drawn, board = page.evaluate(DRAWN), game.show(at)
    shown = {
        fact: list(value) if isinstance(value, tuple) else value
        for fact, value in board.facts.items()
        if re.search(r"^(square|gate|royal)\b|\.(position|kittens|hand|sprint|idle|claimed)$", fact)
    }
    assert drawn["facts"] == shown
    for fact, words in drawn["ranks"].items():
        assert not shown[fact] or words == str(rank(shown[fact], board.facts["rule.other-number"]))
    turn = (
        f"{board.turn.meeple}'s Turn, Phase {board.turn.phase}"
        if board.turn.meeple
        else "nobody is Current"
    )
    assert (
        drawn["where"] == f"Action {at} of {game.actions} · Round {board.facts['round']} · {turn}"
    )


def action_shown(page):
    return int(page.inner_text("#where b").split()[1])


IS_IN_VIEW = """(node) => {
  const box = node.getBoundingClientRect(), dock = document.getElementById("dock");
  const floor = dock.contains(node) ? innerHeight : dock.getBoundingClientRect().top;
  return box.height > 0 && box.top >= 0 && box.bottom <= floor + 1 && box.left >= 0 && box.right <= innerWidth;
}"""


def in_view(page, selector):
    """Whole, inside the window, and not behind the dock."""
    return page.locator(selector).first.evaluate(IS_IN_VIEW)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def press(page, selector):
    """With a finger on a phone."""
    (page.tap if page.viewport_size["width"] < 700 else page.click)(selector)
