"""A few facts at a time, in a time that hardly depends on how many there are."""
