"""The HTTP API and the live board: a thin layer over the Python API. Needs the `server` extra."""
