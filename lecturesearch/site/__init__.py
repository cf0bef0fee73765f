"""The static site: its pages, the search data for browsers, and the preview server."""
