"""A tracked fight: who is in it, what happens to them, and when the rules make them check."""
