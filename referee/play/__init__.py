"""Taking an action: live play, dry runs, previews, and what a keyholder may do."""
