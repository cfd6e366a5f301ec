"""As much grammar as it takes to edit a sentence and leave it whole."""
