"""Sphinx's settings."""

import re
from typing import Any

project = html_title = "samefit"
language = "en"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath", "html_image"]
myst_heading_anchors = 4
mathjax_path = "mathjax.js"
mathjax3_config = {"options": {"enableMenu": False}}  # The menu's extras come from the network.

default_role = "code"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
napoleon_use_ivar = True

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["site.css", "player.css"]
html_js_files = [("player.js", {"defer": "defer"})]
html_copy_source = html_show_copyright = False
html_show_search_summary = False  # It fetches each page, which one opened from a file may not do.


def _keep_bars(app: Any, what: str, name: str, member: Any, options: Any, lines: list[str]) -> None:
    """In a docstring's prose |ω| is an absolute value, which Sphinx would take for markup."""
    lines[:] = [re.sub(r"^(\S.*?\s)\|(?=\S)", r"\1\\|", line) for line in lines]


def _foreign(app: Any, what: str, name: str, member: Any, skip: bool, options: Any) -> bool | None:
    """matplotlib adds methods to our artists, with docstrings that only its own site can read."""
    return str(getattr(member, "__module__", "")).startswith("matplotlib") or None


def setup(app: Any) -> None:
    app.connect("autodoc-process-docstring", _keep_bars)
    app.connect("autodoc-skip-member", _foreign)
