"""Rank terms with outside documents or a list of true terms, and score the methods."""
