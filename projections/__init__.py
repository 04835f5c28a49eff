"""Folds over a game's events. They return data, in the shapes that `--json` prints."""
