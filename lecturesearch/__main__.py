"""Run the command line as `python -m lecturesearch`."""

from lecturesearch.cli.main import main

main()
