"""The rules extractor."""
