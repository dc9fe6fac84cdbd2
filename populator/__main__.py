"""`python -m populator` is the `populator` command."""

from populator.cli import main

if __name__ == "__main__":
    main()
