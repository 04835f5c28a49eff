"""The facts that one revision's wikitext shows."""
