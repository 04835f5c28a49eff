"""Rewrites single cells of the players' page. A rewriting is kept only if it reads back right."""
