"""Props as data: the shapes that a theme's files list, and the sculpting of them."""
