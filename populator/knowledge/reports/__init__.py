"""A knowledge base as a summary, an explanation, a frame or a table."""
