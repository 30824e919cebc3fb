"""The window."""

# Qt's import hook inspects each new module, and sends pydantic's lazy import of this into a circle.
import pydantic.fields  # noqa: F401
