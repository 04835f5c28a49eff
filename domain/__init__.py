"""The game itself. Pure: no I/O, clock or randomness, and no import from outside this package."""
