"""Each way of writing a value, byte for byte. `«old»«new»` is what a repair must change."""

import random
import re

import pytest
from odd_markup import INLINE, PAINTS
from trackers import table

from boardgamia.referee.evidence.page.layout import Layout
from boardgamia.referee.evidence.page.reader import PageReader
from boardgamia.referee.follow.cells.draft import Proofreader
from boardgamia.referee.follow.repair import rewritten

LAYOUT = Layout(
    templates={"Opened": "open", "Shut": "closed", "tile": '<div style="background:{2}">{1}</div>'},
    backgrounds={"#c33": "red", "7442c8": "purple"},
)
PLAYERS = table("! Player !! Dice", "| Ann ||", "| Bob ||", "| Cy ||", "| Mary Lou ||", "| Mary ||")


def meeples(head, *rows):
    return table(f"! Player !! {head}", *(f"| {row}" for row in rows))


def board(*cells):
    return f"{PLAYERS}\n" + table("| " + " || ".join(cells))


PAGES = [
    meeples("Sprint", "Ann || '''«4»«2»'''/6", "Bob || 4/6"),
    meeples("Sprint", "Ann || <s>4</s> <!-- 4 --> «4»«2»<sup>4</sup><ref>4</ref>"),
    meeples("Motto !! Sprint", 'Ann || 4 || <span style="display:none">4</span>«4»«2» (tired)'),
    meeples("Sprint", "Ann || «-»«3»", "Bob || «2»«-»"),
    meeples("Sprint !! Big", "Ann || «»«3 »|| 5", "Bob || <s>1</s> «»«2 »|| 5"),
    meeples("Big", "Ann || «Spirit Island»«7»", "Bob || «9»«Spirit Island»"),
    meeples("Big", "Ann || «[[Square 7|7]]»«[[Square 9|9]]»"),
    meeples("Big", "Ann || 7« (1 Kitten)»«»", "Bob || '''«9»«8»'''«»« (2 Kittens)»"),
    meeples("Big", "Ann || 7 («1 Kitten»«0 Kittens»)", "Bob || 9 (0 Kittens)"),
    meeples("Sprint", "Ann || «4»«2»") + "\n" + meeples("Sprint", "ann || «4»«2»/6"),
    meeples("Sprint", "Ann || «four»«2»"),
    meeples("Sprint", "Ann || «rowspan=2 | 6»«6»", "Bob«»«\n| 2»"),
    meeples("S !! M !! B", "Ann || «colspan=3 | 0»«0 || 4 || 0»"),
    meeples("S !! M !! B", "Ann || colspan=3 | «0»«4»"),
    meeples("Hand", "Ann || [«1; 2»«1; 2; 5»]", "Bob || [«3; 4»«»]", "Cy || [«»«6; 7»]"),
    meeples("Hand", "Ann || '''«3»«3, 4»'''", "Bob || «None»«1»", "Cy || «5»«None»"),
    meeples("Dice", "Ann || «Blue/White»«Red/Silver»", "Bob || «''red'' & ''silver''»«''purple'' & ''black''»"),
    meeples("Claimed", "Ann || «\u2713»«»", "Bob || «»«\u2713»"),
    meeples("Sprint", "Ann«»« ''(idle)''» || 1", "Bob« ''(idle)''»«» || 2"),
    meeples("Sprint", "«Ann»«<s>Ann</s>» || 1", "«<s>Bob</s>»«Bob» || 2"),
    meeples("Status !! Sprint", "Ann || «Active»«Idle» || 1", "Bob || «Idle»«Active» || 2"),
    meeples("Idle? !! Sprint", "Ann || «»«x »|| 1", "Bob || «x»«» || 2"),
    meeples("Sprint", "Ann || 1", "O'&#124;x || 1") + "\nRoyal of Kahuna: «Ann»«O&#39;&#124;x»",
    PLAYERS + "\nTurn order: '''«Ann»«Cy»''' \u2192 «Bob»«Ann \u2192 Bob»",
    PLAYERS + "\nTurn order: «Ann (up now), Bob and Cy»«Bob (up now) and Cy»",
    PLAYERS + "\nTurn order: <s>Cy</s>, «Ann (12), Bob (40)»«Bob (40)»",
    PLAYERS + "\nTurn order: «Mary Lou, Mary»«Mary, Ann, Mary Lou»",
    PLAYERS + "\nTurn order: 1. «Ann»«Bob, 2. Ann»",
    PLAYERS + "\nTurn order: «Ann<!-- away -->, Bob»«Bob<!-- away -->»",
    PLAYERS + "\nTurn order: «nobody, roll a new round»«Cy»",
    PLAYERS + "\n== Turn order ==\n* «{{u|Ann}}»«{{u|Cy}}\n* {{u|Ann}}»",
    PLAYERS + "\n== Kahuna ==\nRoyal: «[[User:Ann|Ann]]»«[[User:Bob|Bob]]»\n\nGate: «{{Opened}}»«{{Shut}}»",
    PLAYERS + "\n== Kahuna ==\nRoyal: «[[User:A1|Ann]]»«Bob»\n\nGate: 200, «OPEN»«CLOSED»",
    PLAYERS + "\n== Kahuna ==\nRoyal:«»« Bob»\n\nGate: <span style=\"color:«green\">Open»«red\">Closed»</span>\n== Forbidden ==\nGate: <span style=\"color:red\">Closed</span>",
    PLAYERS + "\n{{Square|1«»«|Red»}} {{Square|2«|Red»«»}} {{Square|3|«-»«Green»}} {{Square|4}}",
    PLAYERS + "\n{{Square|n=1|colour=«white»«red»}} {{Square|n=2|colour=«black»«white»}}",
    board("1«»«<br>Red»", "2«<br>Red»«»", "3<br>«Red»«Green»", "4"),
    board('«»«style="background:#c33" | »1', '«style="background:#c33" | »«»2', "3", "bgcolor=«green»«#7442c8» | 4"),
    board('style="«»«background:red;»width:2em" | 1', 'style="background:red" | 2<br>Ann', "3"),
    board('style="background:«black;color:white»«yellow»" | 1', 'style="background:yellow" | 2'),
    board('style="background:«red»«#fff»" | 1', 'style="background:#fff" | 2'),
    board("«»«bgcolor=green | »1", "bgcolor=red | 2<br>'''Red''' is here", "3"),
    board("{{tile|1|«#c33»«green»}}", "{{tile|2|«white»«#c33»}}", "{{tile|3|white}}"),
    PLAYERS + '\n{|\n|- style="background:red"\n| «»«style="background:white" | »1 || 2\n|}',
    PLAYERS + "\n== Board ==\n* Red: 7«, 9»«»\n* {{Swatch|green}} Green: 3, «»«9, »12«»«\n* {{Swatch|black}} Black: 40»",
    PLAYERS + "\n== Board ==\n* Red:\n** 7«»«\n** 8»\n* Green: «36»«-»\n* Black: «-»«36»",
]  # fmt: skip


def read(text):
    reader = PageReader(LAYOUT)
    reader.read(text)
    return Proofreader(reader, LAYOUT).read(text)


@pytest.mark.parametrize("page", PAGES, ids=range(len(PAGES)))
def test_only_the_value_changes(page):
    before, after = (read(re.sub("«([^»]*)»«([^»]*)»", side, page)) for side in (r"\1", r"\2"))
    wanted = {n: said[0] for n, said in after.said.items() if said != before.said[n]}
    assert wanted
    assert rewritten(before, wanted).text == after.text


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 60))]
)
def test_whatever_can_be_read_in_odd_markup_can_be_changed(seed):
    pick = random.Random(seed)

    shown = [form for form in INLINE if "display: none" not in form]  # That span never ends.

    def cell(value):
        paint = pick.choice(PAINTS).format(*pick.sample(["red", "green", "#ffa500"], 2))
        return f"{paint} | " * bool(paint) + pick.choice(shown).format(value)

    rows = (f"{name} || {cell(pick.randint(0, 2))} || {cell('1, 2')}" for name in "ABCD")
    squares = table(*("| " + "\n| ".join(map(cell, range(n, n + 5))) for n in (101, 106, 111)))
    draft = read(f"{meeples('Sprint !! Hand', *rows)}\n== Kahuna ==\n{squares}")
    values = {"sprint": [0, 5], "hand": [(), (3, 4, 5)], "square": ["white", "red", "black"]}
    wanted = {fact: pick.choice(values[draft.kind(fact)]) for fact in draft.page.facts}
    after = read(rewritten(draft, wanted).text)
    assert (after.page.facts, after.page.unread) == (wanted, draft.page.unread)


def test_a_meeple_under_the_idle_heading_is_not_moved():
    draft = read(meeples("Sprint", "Ann || 1") + "\n== Idle ==\n" + meeples("Sprint", "Bob || 1"))
    assert rewritten(draft, {"Bob.idle": False, "Cy.sprint": 2}).text == draft.text
