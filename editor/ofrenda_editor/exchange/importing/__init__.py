"""Other tools’ files, turned into scenes. Readers fill a `Draft`; nothing reaches the project until it is committed."""
