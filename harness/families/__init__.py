"""One folder for each family of protocols. Its `FAMILY` is all that the rest of the package knows of it."""
