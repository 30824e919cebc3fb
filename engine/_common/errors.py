"""Why an engine cannot be set up."""

from tandem.games._errors import TandemError


class SettingsError(TandemError, ValueError):
    """A budget or another setting makes no sense."""


class PlugInError(TandemError):
    """Another package's player or adviser has failed, or does not keep to its interface."""
