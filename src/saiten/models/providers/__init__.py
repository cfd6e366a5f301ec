"""One module for each provider. Each is called with a `ModelSpec` and `Settings`."""
