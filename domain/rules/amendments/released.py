"""What three bundled amendments would say with `says` and `hidden`, which came after them.

Games hold their texts, which therefore can't be edited. All of this is only for showing.
"""

from functools import lru_cache
from hashlib import sha256

_BOOKKEEPING = {  # By the start of the text's SHA-256.
    "cf18a7c69b74f5d73921c4e0d10f2ff1": ("energy_round", "kept_white"),  # a_study_in_cartography
    "6c13735e9cf9a40e352efb3876142f96": ("stuck",),  # land_grabbers
    "9f1224915034dfc3512e82ac46d678f4": ("energy_round", "kept_white"),  # snakes
}
UNTOLD = ("token.stuck", "game.kept_white")
"""What their conditions read of that bookkeeping."""

_GATES = "A Gate stays white."
_PATH_COLOURS = "['turquoise', 'magenta', 'purple']"
SAYS = {  # By rule id and condition, so each also fits a copy that was edited elsewhere.
    ("escape.square", "token.position == 350"): "Only a Token on 350 rolls to escape.",
    ("reroll.stuck", "token.stuck"): "Only a Token that has just failed to escape rolls again.",
    ("reroll.land", "colour in token.land"): "Rolling again costs a colour of the Token's Land.",
    ("move.stuck", "not token.stuck"): "A Token that failed to escape 350 can't move this Turn.",
    ("swap.square", "last.square.island == 'hellapagos' and last.position != 350"):
        "Last swaps only on Hellapagos, and not on 350.",
    ("swap.shared", "other.owner != me and other in last.square.tokens"):
        "Last swaps only with another Meeple's Token on its Square.",
    ("swap.given", "given in last.land"): "The colour given must be in Last's Land.",
    ("swap.taken", "taken in other.land"): "The colour taken must be in the other Token's Land.",
    ("grab.alone", "len(token.square.tokens) == 1"): "Only a Token alone on its Square grabs.",
    ("grab.colour", "token.square.colour not in ['white', 'red']"):
        "White and red can't be grabbed.",
    ("mix.fixed", "not any(s.number in [310, 330, 350, 370, 390] for s in squares)"):
        "Squares 310, 330, 350, 370 and 390 stay red.",
    ("tunnel.energy", "me.energy >= 5"): "Tunnelling costs 5 Energy.",
    ("tunnel.black", "token.square.colour == 'black'"): "A tunnel starts on black.",
    ("tunnel.red", "square.island == 'forbidden' and square.colour == 'red'"):
        "A tunnel ends on a red Square of the Forbidden Island.",
    ("surface.energy", "me.energy >= 5"): "Surfacing costs 5 Energy.",
    ("surface.red", "token.square.colour == 'red'"): "A Token surfaces from red.",
    ("surface.black", "square.island == 'forbidden' and square.colour == 'black'"):
        "A Token surfaces on a black Square of the Forbidden Island.",
    ("survey.energy", "me.energy >= 7"): "A survey costs 7 Energy.",
    ("survey.island", "last.square.island == 'forbidden'"):
        "Last surveys only on the Forbidden Island.",
    ("survey.colour", f"last.square.colour in {_PATH_COLOURS}"):
        "Last surveys only turquoise, magenta or purple.",
    (
        "copy.energy",
        "me.energy >= (5 if token.size == 'big' else 7 if token.size == 'medium' else 9)",
    ): "Copying costs a big Token 5 Energy, a medium one 7 and a small one 9.",
    ("copy.shared", "other != me and other in [t.owner for t in token.square.tokens]"):
        "A Token copies only from another Meeple with a Token on its Square.",
    ("copy.colour", "colour in other.map"): "The colour copied must be in the other Meeple's Map.",
    ("copy.place", "1 <= place <= len(me.map) + 1"): "The colour goes in the Map, or at its end.",
    ("climb.energy", "me.energy >= 3"): "A climb costs 3 Energy.",
    ("climb.turquoise", "token.square.colour == 'turquoise'"): "Only a Token on turquoise climbs.",
    ("climb.board", "token.position + 20 <= 399"): "A climb of 20 must end on the board.",
    ("slide.magenta", "token.square.colour == 'magenta'"): "Only a Token on magenta slides.",
    ("ladder.energy", "me.energy >= 5"): "A ladder costs 5 Energy.",
    ("ladder.colour", "square.colour in ['white', 'magenta']"):
        "A ladder goes on white or magenta.",
    ("ladder.gate", "square.number not in game.kept_white"): _GATES,
    ("ladder.empty", "not square.tokens"): "A ladder goes on an empty Square.",
    ("snake.energy", "me.energy >= 2"): "A snake costs 2 Energy.",
    ("snake.colour", "square.colour in ['white', 'turquoise']"):
        "A snake goes on white or turquoise.",
    ("snake.gate", "square.number not in game.kept_white"): _GATES,
    ("snake.empty", "not square.tokens"): "A snake goes on an empty Square.",
    ("colour.gate", "square.number not in game.kept_white"): _GATES,
    ("paint.gate", "not any(s.number in game.kept_white for s in squares)"): _GATES,
}  # fmt: skip


@lru_cache(maxsize=256)
def bookkeeping(text: str) -> tuple[str, ...]:
    """The values to leave out of views, if this is one of the three texts."""
    return _BOOKKEEPING.get(sha256(text.encode()).hexdigest()[:32], ())
