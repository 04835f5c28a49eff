"""A page's revisions, from an export, a wiki's API or saved files."""
