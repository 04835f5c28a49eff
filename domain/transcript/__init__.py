"""Whole lines of a transcript, read as actions and written back."""
