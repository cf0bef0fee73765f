"""Give each file of a folder a role and a reason, from the evidence for and against it."""
