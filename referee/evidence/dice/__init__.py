"""The Dice Roller's log, and how it compares with a game."""
