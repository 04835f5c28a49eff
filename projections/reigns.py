"""Who was Royal of what, and when."""

from msgspec import Struct, field
from msgspec.structs import replace

from ..domain.entry import Entry
from ..domain.events.meeple import MeepleRenamed
from ..domain.state import State
from .projection import Past, Projection
from .seats import renaming


class Reign(Struct, frozen=True):
    """`since` and `until` are the actions that began and ended it. `until` is None if it lasts."""

    island: str
    meeple: str
    since: int = field(name="from")
    until: int | None


class Reigns(Struct, frozen=True):
    reigns: list[Reign]


class Thrones(Struct):
    ended: list[Reign] = []
    lasting: dict[str, Reign] = {}


class ReignsProjection(Projection[Thrones, Reigns]):
    name = "boardgamia.reigns"
    version = 2

    def start(self) -> Thrones:
        return Thrones()

    def step(self, memo: Thrones, entry: Entry, state: State) -> None:
        if renamed := renaming(entry):
            memo.ended = [_renamed(reign, renamed) for reign in memo.ended]
            memo.lasting = {name: _renamed(reign, renamed) for name, reign in memo.lasting.items()}
        for name, island in state.islands.items():
            reign = memo.lasting.get(name)
            if island.royal == (reign.meeple if reign else None):
                continue
            if reign:
                memo.ended.append(replace(memo.lasting.pop(name), until=entry.number))
            if island.royal:
                memo.lasting[name] = Reign(name, island.royal, entry.number, None)

    def result(self, memo: Thrones, past: Past) -> Reigns:
        reigns = [*memo.ended, *memo.lasting.values()]
        return Reigns(sorted(reigns, key=lambda reign: (reign.since, reign.island)))


def _renamed(reign: Reign, renamed: MeepleRenamed) -> Reign:
    return replace(reign, meeple=renamed.to) if reign.meeple == renamed.meeple else reign
