"""Bounds on an amendment, so that every machine reaches the same verdict, and quickly."""

MAX_CHARACTERS = 30_000
MAX_AMENDMENTS = 200  # In one game.
MAX_PARTS = 100  # Values, verbs or triggers, in one game.
MAX_AT_ONCE = 20  # Conditions of a verb, `do`s of a verb, or mandatory verbs: one action runs all.
MAX_SOURCE = 4_000  # Characters of one expression or `do`.
MAX_NESTING = 30
MAX_NUMBER = 999_999_999
MAX_ITEMS = 1_000  # In a list.
MAX_TEXT = 200
STEPS = 20_000  # For one expression or `do`.
ACTION_STEPS = 100_000  # For all the triggers of one action, or one verb's search for its choices.
MAX_CHOICES = 5_000  # That one verb offers.
