"""Small files for the tests of the table reader."""

import io

import openpyxl

import samefit as sf
from samefit.data import Upload


def read(raw, name="t.csv", **options):
    return sf.read_table(Upload(name, raw.encode() if isinstance(raw, str) else raw), **options)


def workbook(change=lambda sheet: None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        change(sheet)
    book.save(file)
    return file.getvalue()


def column(*cells, **options):
    """What a column of these cells becomes, beside one of plain numbers."""
    lines = [f'{n * n % 7},"{cell}"' for n, cell in enumerate(cells)]
    return read("\n".join(["a,b", *lines]), **options)["b"].tolist()


def notes(table):
    return " ".join(table.attrs["notes"])
