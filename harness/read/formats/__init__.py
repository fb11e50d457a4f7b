"""One reader for each format. Each turns some files of a source into a Dump."""
