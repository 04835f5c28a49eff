"""The referee as a static site: the page, its worker, and the Python that the worker runs."""
