"""The walls and the page of each puzzle."""
