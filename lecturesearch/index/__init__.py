"""The Whoosh index: its fields, writing and reading it, and ranking."""
