"""Speed and memory, measured: `make bench`. docs/performance.md gives the method."""
