"""The order of a build's steps, and which of them are stale. Nothing else knows either."""
