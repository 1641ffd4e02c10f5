"""How often people win each level, from a spreadsheet or from their replays."""
