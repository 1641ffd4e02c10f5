"""Git in the editor: setting a project up, resolving conflicts, and showing what changed."""
