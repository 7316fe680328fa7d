"""The studio: a server on loopback behind the browser tools, and the offline game's zip."""

from pathlib import Path

# The bundled front end: a folder for each page.
STATIC = Path(__file__).with_name("static")
