"""The words of a line: names, numbers, times and values. Nothing here knows a rule."""
