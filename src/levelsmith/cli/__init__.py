"""The command line: parse, call, print. Generators are imported only once a command runs."""
