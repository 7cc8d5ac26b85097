"""One file a rule: its validation, its positions and states, and its move table."""
