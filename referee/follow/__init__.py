"""Following a game on a wiki from day to day: the folder, and what is written in it."""
