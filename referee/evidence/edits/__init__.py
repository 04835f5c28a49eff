"""The verdict on each edit: which revisions belong together, and which explanation is theirs."""
