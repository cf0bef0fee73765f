"""A package, so that a folder such as `site` shadows no module of the standard library."""
