"""Key-term extraction. Arrays in, arrays out, no I/O."""
