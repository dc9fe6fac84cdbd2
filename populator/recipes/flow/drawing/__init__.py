"""Flow graphs as pictures."""
