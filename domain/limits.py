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
