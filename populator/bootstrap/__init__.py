"""The main job: grow facts from seeds through a search engine."""
