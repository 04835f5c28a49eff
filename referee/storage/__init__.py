"""The event log: its stored form, and the databases that keep it."""
