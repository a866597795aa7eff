"""Computer players: a move from one seat's view, and from nothing else."""
