"""Case files in, trial files out."""
