"""The one kind of failure that reaches the student."""


class UserError(Exception):
    """Its message names the cause and the fix, and is shown without a traceback."""
