"""The browser, through Pyodide. `page` holds the JavaScript, which draws, sounds and listens, and knows no rules."""
