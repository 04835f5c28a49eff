"""Judging a history from the latest checkpoint that no new or changed evidence bears on."""

from collections.abc import Callable, Sequence
from hashlib import sha256

from msgspec import msgpack

from ..evidence.reconstruction import Checkpoint, Reconstructor
from ..evidence.roll_problems import covers
from .evidence import KeptRevision

Checkpoints = dict[bytes, Checkpoint]
"""Oldest first, each under a digest of all the evidence that it rests on."""


def judge(
    reconstructor: Reconstructor,
    revisions: Sequence[KeptRevision],
    saved: Checkpoints,
    progress: Callable[[int, int], None],
) -> Checkpoints:
    """Take the reconstructor through the history. Returns the checkpoints that are worth saving."""
    basis = _Basis(reconstructor, revisions)
    valid = next((at for key, at in reversed(saved.items()) if basis.of(at) == key), None)
    start = valid.done if valid else 0
    if valid:
        reconstructor.resume(valid, (revision.outline for revision in revisions[:start]))
    kept = [checkpoint for checkpoint in saved.values() if checkpoint.done <= start]
    for done in reconstructor.follow(revision.whole() for revision in revisions[start:]):
        kept = _thinned([*kept, reconstructor.checkpoint()])
        progress(done - start, len(revisions) - start)
    keys = {at.done: key for key, at in saved.items() if at.done <= start}
    return {keys.get(at.done) or basis.of(at): at for at in kept}


def _thinned(checkpoints: list[Checkpoint]) -> list[Checkpoint]:
    """Ever fewer with age, so that going back for a ruling costs in proportion to how far."""
    latest = checkpoints[-1].done
    by_age = {((latest - at.done) ** 2).bit_length(): at for at in reversed(checkpoints)}
    return [*reversed(by_age.values())]


class _Basis:
    def __init__(self, reconstructor: Reconstructor, revisions: Sequence[KeptRevision]) -> None:
        self._reconstructor, self._revisions = reconstructor, revisions

    def of(self, checkpoint: Checkpoint) -> bytes:
        """A digest of the evidence that bears on the revisions up to a checkpoint."""
        reconstructor, done = self._reconstructor, self._revisions[: checkpoint.done]
        own, layout, rolls = reconstructor.own, reconstructor.layout, reconstructor.rolls
        ids, times = {each.outline.id for each in done}, [each.outline.time for each in done]
        until = max(filter(None, times), default=None)
        last_two = self._revisions[checkpoint.done - 1 : checkpoint.done + 1]
        goes_on = any(s[1:] for s in reconstructor.sittings(each.outline for each in last_two))
        bearing = [
            (done, goes_on),
            (layout.labels, layout.templates, layout.backgrounds, layout.editors),
            # What is yet to be enacted decides how earlier pages are read.
            [(label.fact, label.title, label.owner) for label in layout.known],
            [sorted(own.values_to_come(time)) for time in times],
            rolls and [roll for roll in rolls if not until or roll.time <= until],
            [covers(rolls or [], time) for time in times],
            [(line, own.enacted_by(line)) for line in own.due(0, until)],
            sorted(ids.intersection(own.accepted_revisions)),
            [
                ruling
                for ruling in own.rulings
                if ids.issuperset(ruling.revisions)
                and all(round <= checkpoint.round for round, _ in ruling.turns)
            ],
        ]
        return sha256(msgpack.encode(bearing)).digest()
