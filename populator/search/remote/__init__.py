"""Engines that are reached over HTTP, and what they share."""
