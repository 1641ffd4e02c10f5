"""A game that plays in a browser: the runtime under Pyodide, as static files with the game's archive among them."""
