"""`python -m saiten`."""

from saiten.cli import main

if __name__ == "__main__":
    main()
