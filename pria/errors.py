"""The one error tree. Each message is shown to the user as it is, so it says what to do next."""


class PriaError(Exception):
    """Anything that PrIA expects to go wrong now and then."""


class InputError(PriaError):
    """A file, address or argument from the user cannot be used."""


class NotFoundError(InputError):
    """The story, feed or device that the user named does not exist."""


class LimitError(InputError):
    """Input is past a stated limit of size, nesting or rate."""


class SettingsError(PriaError):
    """config.toml cannot be understood."""


class StoreError(PriaError):
    """The store cannot be opened or written."""


class KeyUnavailableError(StoreError):
    """The key exists but cannot be had just now, as when the keyring is locked."""


class BusyError(PriaError):
    """Another PrIA process is doing the same work."""


class HistoryError(PriaError):
    """A browser's history cannot be read."""


class NetworkError(PriaError):
    """A request failed or was refused."""


class FeedError(PriaError):
    """A reply is not a usable feed."""


class WebPageError(FeedError):
    """The reply is an HTML page."""


class ModelError(PriaError):
    """A language model is missing, damaged or cannot be downloaded."""


class SyncError(PriaError):
    """Pairing or an exchange with a phone failed."""


class ServiceError(PriaError):
    """The daemon or its system service cannot be started, reached or installed."""


def advice_for(error: Exception) -> str:
    if isinstance(error, PriaError):
        return str(error)
    if isinstance(error, OSError):
        place = f" ({error.filename})" if error.filename else ""
        return f"{error.strerror or error}{place}. Put that right and try again."
    # Its own text could quote a title or an address, and logs are not encrypted.
    return f"PrIA met a fault of its own ({type(error).__name__})."


def kind_of(error: Exception) -> str:
    """Its nearest class in this module, by name, which is how it crosses between processes."""
    kinds = (kind.__name__ for kind in type(error).__mro__ if kind.__module__ == __name__)
    return next(kinds, PriaError.__name__)
