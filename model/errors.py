"""Failures that a user can cause and mend. Their text is shown as it is, on one line."""


class SwiftypeError(Exception):
    """Base of every error that swiftype raises on purpose."""


class ModelError(SwiftypeError):
    """A model is missing, damaged, too new, or not a model."""


class ModelChangedError(ModelError):
    """A model's file was overwritten or cut short while it was open."""


class OfflineError(ModelError):
    """A model is yet to be downloaded, and the hub cannot be reached."""


class CorpusError(SwiftypeError):
    """Text to build from or to score cannot be read."""


class PersonalError(SwiftypeError):
    """Personal data cannot be read or written."""


class SeveralLocalesError(CorpusError):
    def __init__(self, locales: list[str]) -> None:
        super().__init__(f"several locales found; pick one with --language: {', '.join(locales)}")
        self.locales = locales


class OptionError(SwiftypeError, ValueError):
    """An option has a value that makes no sense."""
