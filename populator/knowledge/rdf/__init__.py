"""A knowledge base as RDF: for export, and for SPARQL."""
