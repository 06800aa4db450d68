"""What a user may say about a file whose content leaves a matter open. None means "find out"."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    separator: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    header_line: int | None = None
    no_header: bool = False
    date_order: str | None = None
    keep_summaries: bool = False
