"""`python -m gistline` is the `gistline` command."""

from gistline.cli import main

if __name__ == "__main__":
    main(prog_name="gistline")
