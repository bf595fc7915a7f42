"""The whole course as a static website, which needs no Python and no network to read."""

from samefit.course.site.build import build_site

__all__ = ["build_site"]
