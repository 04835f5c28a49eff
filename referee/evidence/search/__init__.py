"""The search for the play between two pages."""
