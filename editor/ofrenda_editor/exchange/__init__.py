"""Projects on their way in and out."""
