"""What the nodes and the rules of a world share: its events, its obstacles, and what has happened to its nodes."""
