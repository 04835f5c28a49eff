"""Asking about a log: points in time, projections and selections of events."""
