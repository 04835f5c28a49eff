"""Rulings, as functions over a game's past."""
