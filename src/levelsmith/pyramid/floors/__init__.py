"""The floor stack: what each floor reserves, and the maze that is cut around it."""
