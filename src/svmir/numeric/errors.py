"""Errors that a caller may want to tell from other bad input."""


class UndeterminedDirectionError(ValueError):
    """More directions were asked for than the method can determine from these data."""


class TooLargeError(ValueError):
    """The input is past a method's stated size limit."""
