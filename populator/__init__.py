"""Fill an ontology from text, starting from about five examples."""
