"""The library's errors and notices, as Python's exceptions and warnings."""


class Error(Exception):
    """A failure. Its `code` names the kind, such as "damaged" or "busy"."""

    code = ""


class InvalidInput(Error, ValueError):
    """A value that cannot be understood, or is past a limit."""


class UnknownOption(Error, TypeError):
    """A keyword that the call does not have."""


class NotFound(Error, LookupError):
    """Nothing has that name."""


class Ambiguous(Error, LookupError):
    """Several places have that name. The message lists them."""


class MissingDatabase(Error, FileNotFoundError):
    """No database has been made at that path."""


class Notice(UserWarning):
    """Something to know about an answer, such as how a name was taken, or that an area was never fetched."""


_BY_CODE: dict[str, type[Error]] = {
    "invalidInput": InvalidInput,
    "limitExceeded": InvalidInput,
    "unknownOption": UnknownOption,
    "notFound": NotFound,
    "ambiguous": Ambiguous,
    "missingDatabase": MissingDatabase,
}


def error_for(code: str, option: str, message: str) -> Error:
    keyword = option.replace("-", "_") + ": " if option else ""
    error = _BY_CODE.get(code, Error)(keyword + message)
    error.code = code
    return error
