"""The ways in for people and programs. They use the public API alone."""
