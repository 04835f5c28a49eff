"""The referee at work: games opened from files and stores, played on, and checked."""
