"""What Python callers use, and what the command and the workflow load their input with."""
