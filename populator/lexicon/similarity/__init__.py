"""How alike two words are, by their places in WordNet."""
