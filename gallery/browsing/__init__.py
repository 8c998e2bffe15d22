"""The home page, the walls and the page of each puzzle."""
