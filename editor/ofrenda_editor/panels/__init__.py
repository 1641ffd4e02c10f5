"""The wide panels below the viewport. Each is built when it is first shown."""
