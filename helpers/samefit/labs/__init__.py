"""The course's labs. The file NAME.py holds the function NAME, which returns a new `Lab`.

``ALL`` maps each name to its function. A file whose name starts with an underscore holds what
several labs share.
"""

import pkgutil
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

_NAMES = sorted(m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_"))


class _Labs(ModuleType):
    """Imports a lab when it is first used, so that a notebook loads only its own."""

    def __getattr__(self, name: str) -> Any:
        if name == "ALL":
            return {name: getattr(self, name) for name in _NAMES}
        if name not in _NAMES:
            raise AttributeError(f"There is no lab {name!r}. Choose from {', '.join(_NAMES)}.")
        return getattr(import_module(f"{__name__}.{name}"), name)

    def __setattr__(self, name: str, value: Any) -> None:
        # Python binds an imported file to its name here, which would hide the function.
        if not (name in _NAMES and isinstance(value, ModuleType)):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return ["ALL", *_NAMES]


sys.modules[__name__].__class__ = _Labs
