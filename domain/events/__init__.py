"""Small past-tense facts. Applying one assigns what it says and consults no rule.

A class's tag is its stored topic. Topics and fields are a released format: to change one,
add a `.v2` class and keep the old.
"""

from .base import Event
from .island import GateSet, RoyalChanged, SquareRecoloured
from .meeple import (
    ColourDayFreed,
    ColourDayUsed,
    DiceTypeChanged,
    HandCorrected,
    HandDrawn,
    HandReset,
    IdlenessChanged,
    KittenAdopted,
    KittensCorrected,
    KittenSpent,
    KittensTransferred,
    MeepleJoined,
    MeepleLeft,
    MeepleRenamed,
    MeepleValueChanged,
    SprintChanged,
    TokenMoved,
    VerbDayFreed,
    VerbDayUsed,
    WorthinessChanged,
)
from .table import (
    AmendmentEnacted,
    AmendmentWithdrawn,
    ColourRolled,
    DiceRolled,
    GameValueChanged,
    OrderChanged,
    PenaltyClockSet,
    RollHeld,
    RollReleased,
    RoundChanged,
    RoyalHandClaimed,
    RoyalHandCorrected,
    RuleAmended,
    TurnAdvanced,
    TurnBegan,
    TurnRestored,
)
from .taken import ActionTaken
from .verdicts import (
    ActionAmended,
    ActionInserted,
    ActionRestored,
    ActionReverted,
    DebtFound,
    EffectFailed,
    FoulRecorded,
    FoulSettled,
    FoulUpheld,
    RulingOverturned,
)

__all__ = [
    "ActionAmended", "ActionInserted", "ActionRestored", "ActionReverted", "ActionTaken",
    "AmendmentEnacted", "AmendmentWithdrawn", "ColourDayFreed", "ColourDayUsed", "ColourRolled",
    "DebtFound", "DiceRolled", "DiceTypeChanged", "EffectFailed", "Event", "FoulRecorded",
    "FoulSettled", "FoulUpheld", "GameValueChanged", "GateSet", "HandCorrected", "HandDrawn",
    "HandReset", "IdlenessChanged", "KittenAdopted", "KittenSpent", "KittensCorrected",
    "KittensTransferred", "MeepleJoined", "MeepleLeft", "MeepleRenamed", "MeepleValueChanged",
    "OrderChanged", "PenaltyClockSet", "RollHeld", "RollReleased", "RoundChanged", "RoyalChanged",
    "RoyalHandClaimed", "RoyalHandCorrected", "RuleAmended", "RulingOverturned", "SprintChanged",
    "SquareRecoloured", "TokenMoved", "TurnAdvanced", "TurnBegan", "TurnRestored",
    "VerbDayFreed", "VerbDayUsed", "WorthinessChanged",
]  # fmt: skip
