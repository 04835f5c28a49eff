"""Running the rules again: verify, impact, rehearings, and the rules in force."""
