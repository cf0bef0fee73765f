"""What is kept on disk between runs: typed and signed state, locks, and atomic files."""
