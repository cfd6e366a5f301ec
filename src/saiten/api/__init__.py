"""The blocking functions that `saiten` exports, and that the commands call."""
