"""A component as a whole: its blocks, its modules, and how two versions differ."""
