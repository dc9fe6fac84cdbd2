"""Recipes in a knowledge base."""
