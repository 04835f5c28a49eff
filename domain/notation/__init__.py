"""Transcripts: lines of text read as actions, and actions written as lines."""
