import openpyxl
import pytest


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Write text or bytes to a file in the working folder, and give its name."""
    monkeypatch.chdir(tmp_path)

    def save(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return save


@pytest.fixture
def workbook(save):
    """Write a workbook from the rows of each sheet, and give its name."""

    def workbook(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save("a.xlsx")
        return "a.xlsx"

    return workbook
