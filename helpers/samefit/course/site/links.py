"""The check of the finished HTML, which also sees the links that Sphinx passes through unread."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup


def broken(site: Path) -> list[str]:
    """Each link to a missing file or anchor, and each thing that a page loads from another host."""
    site = site.resolve()
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in site.rglob("*.html")}
    anchors = {path: {tag["id"] for tag in page.find_all(id=True)} for path, page in pages.items()}
    faults = []
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            address = str(tag.get("href") or tag.get("src") or "")
            url = urlsplit(address)
            if url.scheme or url.netloc:
                sound = tag.name == "a" or url.scheme == "data"
            else:
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
                anchor = unquote(url.fragment)
                sound = target.is_file() and target.is_relative_to(site)
                sound = sound and (not anchor or anchor in anchors.get(target, ()))
            if not sound:
                faults.append(f"{path.relative_to(site).as_posix()}: {address}")
    return faults
