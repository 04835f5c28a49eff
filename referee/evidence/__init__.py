"""From what the players really keep, a wiki page and a Dice Roller, to a transcript."""
