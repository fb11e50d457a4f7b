"""Faults that the user can mend. The command prints them and exits with 2."""


class InputError(ValueError):
    """Bad input. The message names the place, the cause and the cure."""


class NotApplicableError(InputError):
    """The protocol cannot score this data, such as an end-to-end one on a dump without text."""
