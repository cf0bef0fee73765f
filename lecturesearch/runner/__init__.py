"""Where a task runs, how it reports progress, and how it is cancelled."""
