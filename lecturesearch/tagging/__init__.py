"""Tie words, phrases and key terms to the segments that teach them. No I/O."""
