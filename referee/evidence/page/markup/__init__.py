"""From wikitext to what a reader sees of it, as MediaWiki and a browser would show it."""
