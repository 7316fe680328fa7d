"""Lets `python -m levelsmith` stand in for the `levelsmith` command."""

from levelsmith.cli.app import main

main()
