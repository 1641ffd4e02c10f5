"""The platforms that a game can run on. Each supplies a window, drawing, sound, storage and input."""
