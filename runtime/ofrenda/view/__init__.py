"""Drawing, shared by the player and the editor. Views draw what the rules report, and change nothing."""
