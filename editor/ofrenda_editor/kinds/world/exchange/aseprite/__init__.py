"""Reading Aseprite's own files, and drawing their frames."""
