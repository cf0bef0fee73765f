"""Find lectures and read each format into cues. Nothing later knows a file format."""
