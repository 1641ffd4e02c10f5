"""What a board is made of: cells, pieces and layers, as sets of bits."""
