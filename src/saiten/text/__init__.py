"""Language: normalising, numbers, English, Japanese, Chinese, sounds, wording."""
