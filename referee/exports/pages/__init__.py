"""Pages: the replay viewer and the simulation report, each one file with nothing to fetch."""
