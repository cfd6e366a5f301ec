"""Local models: loading, device and batching. The only importer of torch."""
