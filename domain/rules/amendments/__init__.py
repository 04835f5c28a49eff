"""Amendments: rules as data. Their text is parsed and checked, and never run as Python."""
