"""The rules: verbs and tracked values, each declared once, and the judge that applies them."""
