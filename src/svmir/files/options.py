"""What a user may say about a file when its content leaves the matter open."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """None means "work it out from the file".

    Attributes
    ----------
    separator, encoding : str
        Of a text file.
    decimal : {".", ","}
    sheet : str
        Name of a workbook's sheet.
    header_line : int
        The line, counted from 1, that holds the column names.
    """

    separator: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    header_line: int | None = None
