"""A folder's paths and settings, and an instructor's corrections."""
