import numpy as np

import samefit as sf
from tests.browser.driver import Notebook


def upload(notebook, desk, name, content):
    cell = notebook.page.locator(".jp-CodeCell", has_text=desk).first
    notebook.at_rest(notebook.lab(desk))
    with notebook.page.expect_file_chooser() as chooser:
        cell.locator(".widget-upload").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
    return cell


def test_a_table_too_large_for_a_stock_websocket(browser, server):
    x = np.random.default_rng(0).integers(100, 900, 12_000)
    rows = "".join(f"{'x' * 1000};{n},5;{3 * n + n % 2}\r\n" for n in x)
    content = f"Mein Titel\r\n\r\nNotiz;<i>Größe</i>;Preis\r\n{rows}".encode()
    with Notebook(browser, server, "13_your_table.ipynb") as notebook:
        notebook.run_all()
        cell = upload(notebook, "sf.TableDesk", "meine.csv", content)
        cell.get_by_text("12,000 of 12,000 rows remain").wait_for()
        assert "<i>Größe</i> adds 3 ±" in cell.locator(".samefit-words").inner_text()
        cell.get_by_role("button", name="Save as CSV").click()
        cell.get_by_text("Saved coefficients.csv").wait_for()
    assert "Größe" in (server.folder / "coefficients.csv").read_text(encoding="utf-8")


def test_japanese_text_in_shift_jis(browser, server):
    content = sf.data.sample("notes_ja.txt").content.decode().encode("cp932")
    with Notebook(browser, server, "14_your_text.ipynb") as notebook:
        notebook.run_all()
        cell = upload(notebook, "sf.TextDesk", "メモ.txt", content)
        cell.get_by_text("Pass encoding=").wait_for()
        assert not cell.locator(".samefit-figure").count()
        cell.get_by_label("options").fill("encoding='cp932'")
        cell.get_by_label("options").press("Enter")
        cell.get_by_text("24 documents").wait_for()
        cell.get_by_label("your sentence").fill("zebra")
        cell.get_by_text("has no known word").wait_for()
        assert "駅" in cell.locator(".samefit-words").inner_text()
