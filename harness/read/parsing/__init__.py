"""What several formats share: lines, numbers, JSON and XML, turned into columns."""
