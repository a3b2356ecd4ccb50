"""How long a result may be, and how sentences are chosen to fill that."""
