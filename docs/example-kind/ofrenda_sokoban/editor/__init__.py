"""What Sokoban brings to the editor. A game never imports this."""
