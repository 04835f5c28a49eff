"""Invented games kept with players' real habits: halves, typos, stale saves, slips and their mending."""

from collections import Counter
from pathlib import Path

from kept import Kept
from trackers import amended, styled, templated

from boardgamia.api import Legal, read_transcript, reconstruct
from boardgamia.domain import facts
from boardgamia.domain.board import COLOURS, SIZES
from boardgamia.domain.rules.decide import judge
from boardgamia.domain.rules.rounds import Round
from boardgamia.domain.rules.verbs import Colour, Move, Penalty
from boardgamia.domain.transcript.reader import Reader
from boardgamia.referee.load.text_files import loader
from boardgamia.referee.simulation.bots import RandomBot

BUNDLED = ("snakes", "land_grabbers", "a_study_in_cartography")


class Habits(Kept):
    """`slips` are the revisions with a planted foul, and `deeds` what each revision truly holds."""

    def __init__(self, seed, rolls=True, amendments=()):
        super().__init__(amended if amendments else templated, seed)
        self.has_rolls, self.amendments = rolls, amendments
        self.slips, self.deeds, self._wiped = [], {}, []
        for name in amendments:
            self.take(Reader(self.state, str, loader(Path(), print)).read(f"enact {name}").action)
        self.crowd(self.pick.choice([2, 3, 4]))
        self.edit("round")

    def keep(self, edits, slips=0.0):
        pick, goal = self.pick, len(self.pages) + edits
        while len(self.pages) < goal:
            luck = pick.random()
            if luck < slips:
                self._slip()
            elif luck > 0.98:
                old = pick.choice(list(self.state.meeples))
                self._save(old, [], f"rename {old} {old[:2]}{len(self.pages)}x")
            elif luck > 0.96 and not self.amendments:
                self.render = styled if self.render is templated else templated
                self._save("Kay", [])
            else:
                habit = pick.choice([None, None, self._halves, self._typo, self._stale])
                before, (editor, taken) = self.state.copy(), self._play()
                changes = facts.differences(before, self.state)
                for state in habit(before, changes) if habit and changes else ():
                    self.edit(by=editor, text=self.render(state), hours=pick.randint(1, 9) / 60)
                self._save(editor, taken)
                self._wiped = changes
        return self

    def _play(self):
        """A few legal actions by one Meeple. Returns who saves them, and the actions."""
        pick, state, start = self.pick, self.state, len(self.history.entries)
        name, luck = pick.choice(list(state.meeples)), pick.random()
        aside = Penalty(name) if luck < 0.1 else Colour(name, pick.randint(1, 130))
        # A colour belongs to the day on which it is saved, which its drafts must not cross.
        early = self.time.hour < 23
        if luck < 0.2 and early and name != state.current and not judge(state, aside, self.time):
            self.take(aside)
        elif not state.order:
            self.take(Round())
        else:
            name = state.current
            while state.current == name:
                self.take(RandomBot().act(state, Legal(state), pick.randrange))
                if pick.random() < 0.3:
                    break
        return name, [entry.taken.action for entry in self.history.entries[start:]]

    def _save(self, editor, taken, *lines):
        self._wiped = []
        revision = self.edit(*lines, by=editor, hours=self.pick.choice([1, 1, 2, 5, 9, 26]))
        self.deeds[revision] = taken
        return revision

    def _halves(self, before, changes):
        self.pick.shuffle(changes)
        cuts = self.pick.sample(range(1, len(changes)), min(2, len(changes) - 1))
        return [showing(before, {n: v for n, _, v in changes[:cut]}) for cut in sorted(cuts)]

    def _typo(self, before, changes):
        name, _, value = self.pick.choice(changes)
        if type(value) is int:
            return [showing(self.state, {name: min(399, abs(value + self.pick.choice([-10, -1, 1, 36])))})]  # fmt: skip
        return [showing(self.state, {name: self.pick.choice(COLOURS)})] * name.startswith("square")

    def _stale(self, before, changes):
        own = {name for name, _, _ in changes}
        return [showing(self.state, {n: was for n, was, _ in self._wiped if n not in own})]

    def _slip(self):
        """Legal play with one wrong cell that no play explains, which someone else may then mend."""
        pick, state, waiting = self.pick, self.state, self.state.order[2:]
        most = max(meeple.sprint for meeple in state.meeples.values())
        editor, taken = self._play()
        me, token = state.meeples[editor], pick.choice(SIZES)
        wrong = [
            f"{editor}.sprint {max(9, most + 1)}",
            f"{editor}.{token}.kittens {sum(me.kittens.values()) + 3}",
        ]
        wrong += [f"{n}.big.position {state.meeples[n].positions['big'] + 7}" for n in waiting[:1]]
        if self.has_rolls and not self.amendments and taken and isinstance(taken[-1], Move):
            at = me.positions[taken[-1].token]
            wrong += [f"{editor}.{taken[-1].token}.position {at + 1}"] * 3 * (0 < at % 100 < 99)
        self.slips.append(self._save(editor, taken, f"seen {pick.choice(wrong)}"))
        if pick.random() < 0.7:
            self.do(f"revert {len(self.history.entries)}")
            self._save(*(self._play() if pick.random() < 0.5 else ("Kay", [])))

    def judged(self):
        """What `reconstruct` makes of it, and a count of how it fares."""
        history, rolls = self.save()
        lines = history.with_name("with.txt")
        lines.write_text("".join(f"2025-02-01 enact {name}\n" for name in self.amendments))
        result = reconstruct(history, rolls=rolls if self.has_rolls else None, with_lines=lines)
        entries = list(read_transcript(result.transcript)._log.entries())
        tally = Counter()
        for edit in result.revisions[1:]:
            if edit.revision in self.slips:
                tally.update(["slips", "caught" if edit.verdict == "foul" else "missed"])
                continue
            told = [entries[number - 1].taken for number in edit.actions]
            tally.update(innocent=1, accused=edit.verdict == "foul")
            tally.update(unexplained=edit.verdict in ("undecided", "unreadable"))
            tally.update(invented=self._invented(edit.revision, told))
        return result, tally

    def _invented(self, revision, told):
        """Penalties that nobody called, and actions surely put to a Meeple who did nothing."""
        done = [action for later in range(revision, revision + 4) for action in self.deeds.get(later, ())]  # fmt: skip
        played = [taken for taken in told if taken.action.actor]
        extra = sum(t.action.verb == "penalty" for t in played) - sum(a.verb == "penalty" for a in done)  # fmt: skip
        actors = {action.actor for action in done}
        sure = (t for t in played if "Meeple" not in t.note and t.action.actor not in actors)
        return max(0, extra) + sum(1 for _ in sure)


def showing(state, values):
    """The state that a page with those values would show."""
    return state.after([facts.correction(state, name, value) for name, value in values.items()])
