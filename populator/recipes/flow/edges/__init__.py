"""Which entity leads to which: the features of a pair, their scores, and the choice of a graph."""
