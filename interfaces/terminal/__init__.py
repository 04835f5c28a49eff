"""The commands, each beside its rendering. Everything reads without colour too."""
