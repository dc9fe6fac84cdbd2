"""Tokens, sentences, names and documents."""
