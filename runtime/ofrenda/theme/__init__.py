"""A project's own pictures and sounds, in place of the built-in ones or beside them."""
