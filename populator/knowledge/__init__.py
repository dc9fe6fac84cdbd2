"""The knowledge base: facts, evidence, patterns and verdicts."""
