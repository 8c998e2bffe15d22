"""What curators make of the catalogue, and what players tell them of it."""
