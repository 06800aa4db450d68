"""What a user may say about a file when its content leaves the matter open."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """The reading options of the command line. None means "work it out from the file"."""

    separator: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    header_line: int | None = None
    no_header: bool = False
    date_order: str | None = None
    keep_summaries: bool = False
