"""How the things of a world look: built-in pictures, and a project’s own files, tiles and sprite sheets."""
