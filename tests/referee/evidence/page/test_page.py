"""A page's wikitext gives the facts that a player sees on it, or says why it can't."""

import pytest
from following import read_layout
from helpers import hostile_game
from trackers import styled, table, templated
from wild import wild_play

from boardgamia.api import MalformedError, read_transcript
from boardgamia.domain.facts import every_fact
from boardgamia.referee.evidence.page.labels import LABELS, Label
from boardgamia.referee.evidence.page.layout import Layout
from boardgamia.referee.evidence.page.markup import parser
from boardgamia.referee.evidence.page.reader import PageReader, Unreadable
from boardgamia.referee.exports.wiki import tables


def export(state):
    return "".join(tables(state))


UNTRACKED = {export: (), styled: ("claimed",), templated: ("claimed", "dice")}


def assert_reads_back(reader, render, state):
    page = reader.read(render(state))
    rows = [m for m in state.meeples.values() if not (m.idle and render is templated)]
    absent = set(state.meeples) - {m.name for m in rows}
    assert page.meeples == tuple(m.name for m in rows)
    assert page.idle == {m.name for m in rows if m.idle}
    assert page.facts == {
        name: value
        for name, value in every_fact(state).items()
        if state.rules.fact(name).kind not in ("rule", "idle", *UNTRACKED[render])
        and state.rules.fact(name).owner not in absent
    }


@pytest.mark.parametrize("render", UNTRACKED)
@pytest.mark.parametrize("seed", range(2))
def test_random_games_read_back(render, seed):
    game, reader = read_transcript(""), PageReader(Layout())
    for _ in wild_play(game, seed, 90, rulings=False):
        assert_reads_back(reader, render, game.state())


@pytest.mark.parametrize("render", UNTRACKED)
def test_hostile_names_read_back(render):
    assert_reads_back(PageReader(Layout()), render, hostile_game().state())


PLAYERS = table("! Player !! Sprint", "| Ann || 6", "| Mary Lou || 5")
SPRINTS = {"Ann.sprint": 6, "Mary Lou.sprint": 5}
KAHUNA = "== Kahuna ==\n"


def facts_of(text, layout=None):
    return PageReader(layout or Layout()).read(f"{PLAYERS}\n{text}").facts


# fmt: off
@pytest.mark.parametrize(("text", "facts"), [
    ("; ROUND : 4\r\n", {"round": 4}),
    ("Round: <!-- 3\n-->4<br/>Royal Hand: 1 2 (no rank)", {"round": 4, "royal-hand": (1, 2)}),
    ("Round 3: a long one", {}),
    ("Turn order: mary lou (11) > [[User:Ann]] (4)", {"order": ("Mary Lou", "Ann")}),
    ("Turn order: <s>Ann</s>, {{User|Mary Lou}}", {"order": ("Mary Lou",)}),
    ("Turn order:\n# Mary Lou\n# Ann\nRound: 2", {"order": ("Mary Lou", "Ann"), "round": 2}),
    ("Turn order:<br>Mary Lou<br>Ann", {"order": ("Mary Lou", "Ann")}),
    ("== Turn Order ==\n# Ann", {"order": ("Ann",)}),
    (table("! Round !! Turn order", "| 2 || Ann and Mary Lou"), {"round": 2, "order": ("Ann", "Mary Lou")}),
    (table("| Name || The Isles", "| Round: || 2"), {"round": 2}),
    (KAHUNA + "=== Court ===\nRoyal: ANN\nGate 200: open\n== Notes ==\nGate: ajar", {"royal.kahuna": "Ann", "gate.kahuna": "open"}),
    (KAHUNA + table("! Royal\n| -", "! Gate\n| Closed"), {"royal.kahuna": None, "gate.kahuna": "closed"}),
    ("Royal of Forbidden Island: Ann", {"royal.forbidden": "Ann"}),
    (table("! !! Royal", "! Hellapagos\n| Ann", "! Spirit Island\n| -"), {"royal.hellapagos": "Ann"}),
    (table("! colspan=3 | Tokens", "! Name !! Big !! Dice", "! ann\n| Spirit Island\n|", "! Name !! Big !! Dice"), {"Ann.big.position": 0}),
    (table("! rowspan=2 | Meeple !! colspan=2 | Big", "! Square !! Kittens", "| Ann || 7 || 2", "| Total || 7 || 2"), {"Ann.big.position": 7, "Ann.big.kittens": 2}),
    (table("! Meeple !! Big", "| Ann || 7") + "\n== Island of Kittens ==\n" + table("! Meeple !! Big", "| Ann || 2"), {"Ann.big.position": 7, "Ann.big.kittens": 2}),
    (table("! Meeple !! Hand", "| Ann || rowspan=2 | 1, 2", "| Mary Lou"), {"Ann.hand": (1, 2), "Mary Lou.hand": (1, 2)}),
    (table("|\n" + table("| 1 Red || 2<br>Red big || 3<br>green")), {"square.1": "red", "square.2": "white", "square.3": "green"}),
    (table('| bgcolor="#f0f" | 1 || <div style="background:Black">2</div>'), {"square.1": "magenta", "square.2": "black"}),
    ("{{square\n|17\n|purple}} {{Square|18}}", {"square.17": "purple", "square.18": "white"}),
    ("<nowiki>{{Square|17|purple}} <!--</nowiki>", {}),
    (table("! Rank !! Pattern", *(f"| {n} || {n + 20} alike" for n in range(1, 13))), {}),
    (table(*(f"| {n} || Ann moved" for n in range(1, 101))), {}),
    (KAHUNA + table("| " + " || ".join(map(str, range(1, 13)))), {}),
    (table("! Name !! Wins !! Losses", "| Bob || bgcolor=red | 1 || 2"), {}),
])
def test_ways_to_write_a_fact(text, facts):
    assert facts_of(text) == SPRINTS | facts


@pytest.mark.parametrize(("text", "unread", "cause"), [
    (table("! Name !! Big<br>Token", "| Ann || 400"), "Ann.big.position", "row of 'Ann', the column 'Big Token' holds '400'; expected a Position"),
    (table("! Name !! Big", "| Ann ||"), "Ann.big.position", "the column 'Big' is empty"),
    (table("! Name !! Big", "| Ann || <s>4</s>"), "Ann.big.position", "the column 'Big' is empty"),
    (table("! Name !! Big", "| || 4"), "(no name).sprint", "has no name"),
    (table("! Name !! Big", "| Ann || 4 || 5", "| Mary Lou || 4"), "Ann.big.position", "more cells than the table has columns"),
    (table("! Name !! Big !! Hand", "| Ann || 4"), "Ann.big.position Ann.hand", "no cell for 'Hand'"),
    (table("! Name !! Big", f"| {'x' * 65} || 4"), "(no name).sprint", "a name holds 1-64 characters"),
    (table("! Name !! Sprint", "| ann || 4"), "Ann.sprint", "Ann.sprint as both 6 and 4"),
    (table("| 1 red || 2 pruple"), "square.2", "did you mean 'purple'?"),
    (table("| bgcolor=#123456 | 1 || 2"), "square.1", "Square 1 is '#123456'"),
    ("Turn order: Ann, Bob", "order", "names 'Bob', who has never had a row"),
    ("Turn order: Ann, ann", "order", "names 'Ann' twice"),
    (KAHUNA + "Royal: Mary", "royal.kahuna", "names 'Mary', who has never had a row"),
    (KAHUNA + "Royal: Ann, Mary Lou", "royal.kahuna", "a Royal is one Meeple"),
    (KAHUNA + "Gate: ajar", "gate.kahuna", "'Gate of Kahuna' holds 'ajar'; expected open or closed"),
    ("{{Square|17|pink}}", "square.17", "no colour of the game"),
])
def test_what_cant_be_read_costs_only_its_own_fact(text, unread, cause):
    reader = PageReader(Layout())
    page = reader.read(f"{PLAYERS}\n{text}")
    assert " ".join(page.unread) == unread
    assert not page.unread.keys() & page.facts.keys()
    assert page.facts["Mary Lou.sprint"] == 5
    [warning] = reader.warnings
    assert cause in warning
    assert (reader.read(f"{PLAYERS}\n{text}\n\nHello"), reader.warnings) == (page, [])


@pytest.mark.parametrize(("text", "note"), [
    ("{{Square|400|red}}", "Squares past 399"),
    ("{{Square|x|red}}", "whose number is 'x'"),
    (table("! Island !! Gate", "| Kahuna || open", "| Helapagos || open"), "'Helapagos' is passed over"),
    (table("| rowspan=9999 colspan=99999 | x"), "more than 20,000 cells"),
])
def test_what_is_passed_over_gets_a_note(text, note):
    reader = PageReader(Layout())
    assert not reader.read(f"{PLAYERS}\n{text}").unread
    assert note in reader.notes()[-1]


@pytest.mark.parametrize(("toml", "message"), [
    ("[lables]", "did you mean 'labels'?"),
    ('labels = "Sprint"', "write [labels] on a line of its own"),
    ('[labels]\nEnergy = "Sprnt"', "did you mean 'sprint'?"),
    ("[labels]\nEnergy = Sprint", "is not TOML"),
    ("[editors]\nAnn = 3", "needs text in quotes"),
    ('[templates]\nSq = "sqare"', "did you mean 'square'?"),
    ('[backgrounds]\n"#fcc" = "pink"', "unknown colour 'pink'"),
])
def test_a_faulty_layout_gives_its_cause(tmp_path, toml, message):
    (tmp_path / "layout.toml").write_text(toml)
    with pytest.raises(MalformedError) as raised:
        read_layout(tmp_path / "layout.toml")
    assert message in str(raised.value)
# fmt: on


@pytest.mark.parametrize(("text", "cause"), [(" \n", "blank"), ("Round: 1", "no Meeple")])
def test_a_page_without_rows_is_unreadable(text, cause):
    with pytest.raises(Unreadable, match=cause):
        PageReader(Layout()).read(text)


def test_a_layout_names_what_the_wiki_says_otherwise(tmp_path):
    (tmp_path / "layout.toml").write_text(
        '[labels]\nCats = "Kittens"\n"Large one" = "Big"\nHand = "ignored"\n'
        '[templates]\nSq = "square"\nCrown = "nothing"\n'
        '[backgrounds]\n"#FCC" = "Red"\n[editors]\n"Ann B" = "Ann"',
        encoding="utf-8-sig",
    )
    layout = read_layout(tmp_path / "layout.toml")
    text = table("! Name !! Large one's cats !! Hand", "| Ann {{crown}} || 3 || left")
    text += "\n{{Sq|9|#ffcccc}}"
    assert facts_of(text, layout) == SPRINTS | {"Ann.big.kittens": 3, "square.9": "red"}
    assert [layout.editor(name) for name in ("ann_b", "Bob")] == ["Ann", "Bob"]


def test_a_new_label_is_read_by_name():
    layout = Layout(known=(*LABELS, Label("token", "fish", "Fish", ("fish",), int)))
    assert facts_of(table("! Name !! Big fish", "| Ann || 3"), layout)["Ann.big.fish"] == 3


def test_a_meeple_keeps_the_spelling_of_the_first_readable_page():
    reader = PageReader(Layout())
    with pytest.raises(Unreadable):
        reader.read("Turn order: ANN")
    reader.read(PLAYERS)
    rows = "! Name !! Sprint", "| colspan=2 | Idle", "| mary lou || 1"
    page = reader.read(table(*rows) + "\n== Kahuna ==\nRoyal: ann")
    assert (page.meeples, page.idle) == (("Mary Lou",), {"Mary Lou"})
    assert page.facts == {"Mary Lou.sprint": 1, "royal.kahuna": "Ann"}


def test_notes_say_once_what_was_found_and_ignored():
    reader = PageReader(Layout())
    for _ in range(2):
        reader.read(templated(hostile_game().state()))
    found, missing, ignored = reader.notes()
    assert "Positions, Kittens, Sprint" in found
    assert missing.endswith(": Dice Types and who has claimed.")
    assert ignored == "Columns ignored: 'Motto'."


def test_only_what_changed_is_parsed(monkeypatch):
    reader, text, parsed = PageReader(Layout()), templated(hostile_game().state()), []
    reader.read(text)
    tokens = parser.tokens
    monkeypatch.setattr(parser, "tokens", lambda *line: parsed.append(line) or tokens(*line))
    assert reader.read(text.replace("|17|White", "|17|Red")).facts["square.17"] == "red"
    assert 100 <= len(parsed) < 120  # The lines of one Island's table.
