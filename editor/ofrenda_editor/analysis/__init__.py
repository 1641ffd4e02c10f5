"""What can be worked out about a project without a window."""
