"""What a voter asks: whether the game ends, whether it is fair, and whether the new action pays."""

from collections.abc import Iterator

from ...domain.words import counted, listed
from .findings import sentence
from .leaders import SeatLeads
from .results import Results

FEW_GAMES = 20


def ending(report: Results, by_victory: bool) -> str:
    """Whether the game ends, as a clause. It is about the compared rules, if there are any."""
    by_id = {measure.id: measure for measure in report.measures}
    end = "won" if by_victory else "all_crowned"
    round = by_id[f"{end}.round"]
    ended, games = round.compared or round.base, counted(report.games, "game")
    if not ended.n:
        never = "nobody wins" if by_victory else "some Island still has no Royal"
        every = f" in {'any' if by_victory else 'each'} of {games}" * (report.games > 1)
        return f"the game doesn't end within {counted(report.rounds, 'round')}: {never}{every}"
    always = "ends" if ended.n == report.games else "doesn't always end"
    how = "someone wins" if by_victory else "all four Islands have a Royal"
    return (
        f"the game {always}: {how} in {ended.n:,} of {games}, "
        f"in round {round.amount(ended)} on average"
    )


def fairness(report: Results, base: SeatLeads, compared: SeatLeads | None) -> str:
    leads = compared or base
    if not leads.games:
        nobody = "wins" if leads.by_victory else "takes a crown"
        return f"Whether it is fair can't be told, as nobody {nobody}."
    if len(leads.seats) > 1 and set(leads.seats.values()) == {leads.games}:
        return "No seat is favoured: every Meeple shares the lead in every game that has one."
    even = _even(sum(leads.seats.values()) / len(leads.seats), leads)
    if leads.uneven:
        told = f"It is not fair: {_most(leads)}, {even}."
        if len(set(report.seats.values())) > 1:
            told += " The seats have different bots, which may be why."
    else:
        told = f"No seat is favoured beyond chance: at most, {_most(leads)}, {even}."
        told += " So few games show only a large advantage." * (leads.games < FEW_GAMES)
    if compared and base.uneven:
        return f"{told} Under the base rules, one is favoured: {_most(base)}."
    return told + " Under the base rules, no seat stands out." * bool(compared and leads.uneven)


def payoff(report: Results, leads: SeatLeads) -> Iterator[str]:
    """Whether the proposal's new verbs pay, or why that isn't known."""
    used = [f"`{verb}`" for verb in report.optional if verb not in report.unused]
    what = listed(used) if len(used) < 2 else f"Having {listed(used)}"
    if used and (solo := report.solo) and solo.games:
        verdict = "pays" if solo.better else "doesn't measurably pay"
        yield (
            f"{what} {verdict}: the one seat that may use {'it' if len(used) < 2 else 'them'} "
            f"{_led(solo.led, leads)}, {_even(solo.even, leads)}."
        )
    elif used:
        why = "can't be told without a leader" if report.solo else "takes `--solo` to tell"
        yield f"Whether {what[0].lower()}{what[1:]} pays {why}."
    if report.unused:
        verbs = listed((f"`{verb}`" for verb in report.unused), "or")
        hint = "Bots try a new verb only in their own Turn, and only if it takes no `word`."
        if "greedy" in report.seats.values() and "random" not in report.seats.values():
            hint += " `greedy` uses only what it sees a gain in; `--bot random` tries more."
        yield f"No bot ever used {verbs}, so that part of the proposal is untried. {hint}"


def failures(report: Results) -> Iterator[str]:
    for failure in report.failed:
        yield sentence(
            f"{failure.what} failed in {counted(failure.games, 'game')}, and so did nothing; "
            f"the first time, as {failure.why}"
        )


def _most(leads: SeatLeads) -> str:
    name = max(leads.seats, key=leads.seats.__getitem__)
    return f"{name} {_led(leads.seats[name], leads)}"


def _led(games: int, leads: SeatLeads) -> str:
    deed = "wins" if leads.by_victory else "takes the first crown in"
    return f"{deed} {games:,} of {counted(leads.games, 'game')}"


def _even(share: float, leads: SeatLeads) -> str:
    shared = f" (the lead is shared in {leads.shared:,})" * bool(leads.shared)
    return f"where an even share is {share:,.1f}".removesuffix(".0") + shared
