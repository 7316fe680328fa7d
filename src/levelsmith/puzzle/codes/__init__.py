"""Level codes: a level spelt out in letters and digits, for links and bug reports."""
