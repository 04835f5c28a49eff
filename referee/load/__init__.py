"""Reading games, amendments and other text from files."""
