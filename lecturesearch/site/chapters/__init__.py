"""A lecture's chapters: where they begin, and what they are called."""
