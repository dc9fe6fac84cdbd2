"""Collections that outgrow one machine: loading and searching an OpenSearch cluster."""
