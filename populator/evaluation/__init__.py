"""How good a result is, and why."""
