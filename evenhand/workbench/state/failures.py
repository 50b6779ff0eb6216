"""Putting failures into words for the workbench."""

import logging

from simulator.errors import EvenhandError, InputError

_MOST_PROBLEMS = 8
_log = logging.getLogger("evenhand.workbench")


def in_words(error: Exception) -> str:
    """What Evenhand did not foresee also goes into the workbench's log, with its traceback."""
    if isinstance(error, InputError):
        return "\n".join(problem.worded(for_command=True) for problem in error.details[:_MOST_PROBLEMS])
    if isinstance(error, EvenhandError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    _log.error("Unforeseen", exc_info=error)
    return f"Something went wrong inside Evenhand ({type(error).__name__}: {error}). Your draft is safe."
