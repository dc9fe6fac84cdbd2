"""The fields extractor."""
