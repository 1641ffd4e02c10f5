"""The editors of single properties, and the form that the Inspector and the panels make of them."""
