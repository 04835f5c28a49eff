"""Invented games as players would have kept them: a page's history, and a Dice Roller's log."""

import csv
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path
from xml.sax.saxutils import escape

from boardgamia.api import Legal, read_transcript
from boardgamia.domain.board import COLOURS, ISLANDS, SIZES
from boardgamia.domain.events.taken import ActionTaken
from boardgamia.domain.rules.decide import judge
from boardgamia.domain.rules.rounds import Round
from boardgamia.domain.rules.verbs import Colour, Draw, Move, Penalty
from boardgamia.domain.rulings.history import History
from boardgamia.domain.transcript.reader import Reader
from boardgamia.referee.simulation.bots import RandomBot

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou")


class Kept:
    """Every action of an edit has that edit's time, and its roll comes a minute before."""

    def __init__(self, render, seed=0):
        self.render, self.pick = render, random.Random(seed)
        self.history = History()
        self.state = self.history.state
        self.time = datetime(2025, 2, 18, 9, 14, tzinfo=UTC)
        self.pages, self.rolls, self.verbs = [], [], set()

    def do(self, *lines):
        for line in (line.strip() for part in lines for line in part.split(";")):
            if line:
                self.take(Reader(self.state, self.history.amender).read(line).action)
        return self

    def take(self, action):
        if action.unrolled:
            action = action.rolled(self.state, self.pick.randrange)
        self.history.add(self.history.decide(ActionTaken(action, self.time)))
        self.verbs.add(action.verb)
        if isinstance(action, Round) and action.numbers:
            self.roll(
                action.meeples[0], f"Turn order: {', '.join(action.meeples)}", *action.numbers
            )
        elif isinstance(action, Move):
            sprint = f", {action.sprint} sprint" * bool(action.sprint)
            self.roll(action.meeple, action.token + sprint, *action.dice)
        elif isinstance(action, Draw):
            self.roll(action.meeple, "Hand", *action.dice)
        elif isinstance(action, Colour):
            self.roll(action.meeple, f"Square {action.square}", action.colour)

    def roll(self, name, comment, *result):
        time = f"{self.time - timedelta(minutes=1):%Y-%m-%d %H:%M:%S}"
        self.rolls.append([len(self.rolls) + 1, time, name, comment, ", ".join(map(str, result))])

    def edit(self, *lines, by=None, text=None, hours=1):
        """Take these lines and save the page. Returns the revision's id."""
        editor = by or self.state.current or "Ann"
        self.do(*lines)
        self.pages.append((self.time, editor, self.render(self.state) if text is None else text))
        self.time += timedelta(hours=hours)
        return len(self.pages)

    def crowd(self, meeples):
        """An opening in which every verb soon has its chance."""
        pick = self.pick
        for name in NAMES[:meeples]:
            self.do(f"join {name}")
            shared = pick.randint(1, 95)
            for token in SIZES:
                at = pick.choice([shared, shared, 100, pick.randint(1, 99), pick.randint(101, 200)])
                self.do(
                    f"set {name}.{token}.position {at}; set {name}.{token}.kittens {pick.randint(0, 4)}"
                )
        for square in pick.sample(range(1, 101), 45) + pick.sample(range(101, 400), 40):
            self.do(f"set square.{square} {pick.choice(COLOURS)}")
        self.do(f"set royal.{pick.choice(list(ISLANDS))} Bob; set Ann.hand 2,3,3,5")
        self.edit()
        return self

    def play(self, edits, cut=0.3):
        """Legal play by anyone, saved after each action with that chance."""
        pick, state, goal = self.pick, self.state, len(self.pages) + edits
        while len(self.pages) < goal:
            name, luck = pick.choice(list(state.meeples)), pick.random()
            aside = Penalty(name) if luck < 0.03 else Colour(name, pick.randint(1, 130))
            editor = state.current
            if luck < 0.08 and not judge(state, aside, self.time):
                self.take(aside)
            elif luck > 0.99 and len(state.active()) > 2:
                self.edit()
                self.edit(f"{'unidle' if state.meeples[name].idle else 'idle'} {name}")
            elif state.order:
                self.take(RandomBot().act(state, Legal(state), pick.randrange))
            else:
                self.take(Round())
            if pick.random() < cut:
                self.edit(by=editor, hours=pick.choice([1, 1, 2, 5, 9, 26]))
        return self

    def save(self, folder="."):
        """Writes history.xml and rolls.csv, and returns their paths."""
        history, rolls = Path(folder, "history.xml"), Path(folder, "rolls.csv")
        with history.open("w", encoding="utf-8") as file:
            file.write(
                '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">\n'
            )
            file.write(
                "<siteinfo><base>https://wiki.example.org/index.php/Main_Page</base></siteinfo>\n"
            )
            file.write("<page><title>Tracker</title>\n")
            for number, (time, editor, text) in enumerate(self.pages, 1):
                file.write(
                    f"<revision><id>{number}</id><timestamp>{time:%Y-%m-%dT%H:%M:%SZ}</timestamp>"
                    f"<contributor><username>{escape(editor)}</username></contributor>\n"
                    f"<text>{escape(text)}</text></revision>\n"
                )
            file.write("</page></mediawiki>\n")
        with rolls.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["id", "time", "name", "comment", "result"], *self.rolls])
        return history, rolls


def said(result):
    return [edit.verdict for edit in result.revisions[2:]]


def written(result, revision):
    log = read_transcript(result.transcript).log().actions
    lines = (log[number - 1].text for number in result.revisions[revision - 1].actions)
    return [line.split(" ", 1)[1].split(" -- ")[0].split(" by ")[0] for line in lines]
