"""Classes, relations, their traits and their seeds."""
