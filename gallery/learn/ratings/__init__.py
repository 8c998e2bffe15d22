"""How strong each player is, learnt from first tries, and which puzzles are at their level."""
