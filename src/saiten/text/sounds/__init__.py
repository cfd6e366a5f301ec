"""How words sound: IPA, English pronunciation and rhyme, and Japanese sound-alike search."""
