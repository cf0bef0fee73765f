"""One look at a course folder: each file's role, and the lectures that they make."""
