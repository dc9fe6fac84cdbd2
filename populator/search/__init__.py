"""Search engines, and the cache and budget around them."""
