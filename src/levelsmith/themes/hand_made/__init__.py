"""Hand-made rooms and props: builds from a user's files, each walked once when it is loaded."""
