"""Bounds on input, far above real use, so that a wrong file is refused before it costs anything."""

MAX_NAME = 64
MAX_MEEPLES = 250
MAX_DIGITS = 9
MAX_LIST = 1_000
MAX_NOTE = 10_000
MAX_LINE = 50_000
MAX_ACTIONS = 2_000_000
MAX_TRANSCRIPT_BYTES = 256 * 2**20
MAX_EXPORT_BYTES = 4 * 2**30
MAX_RETRY_KEY = 200

# Of amendments.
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
ANSWER_STEPS = 600_000  # For all the searches of one answer of `legal`.
DEBT_STEPS = 250_000  # For finding what is owed, in one answer of `legal`.
ANSWER_BYTES = 900_000  # Of all the options in one answer.
