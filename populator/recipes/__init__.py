"""The recipes extractor."""
