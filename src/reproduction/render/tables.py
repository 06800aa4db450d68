"""One table as CSV, Markdown and LaTeX."""

import re

import pandas as pd
from pylatexenc.latexencode import unicode_to_latex

from reproduction.engine.job import Job
from reproduction.render.captions import labelled, write_caption
from reproduction.render.tidy import write_tidy

NOT_RUN = "not run"

# The first and last lines let the file compile alone, and also be \input into a document.
_LATEX = r"""\ifdefined\section\let\endsvmirtable\relax\else
\documentclass{article}\usepackage[T1]{fontenc}\usepackage{graphicx}
\usepackage[margin=2cm]{geometry}\pagestyle{empty}
\begin{document}\def\endsvmirtable{\end{document}}\fi
\begin{table}[htbp]
\centering\footnotesize
\sbox0{\begin{tabular}{%(columns)s}
\hline
%(header)s
\hline
%(body)s
\hline
\end{tabular}}
\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi
\usebox0
\par\smallskip
%(caption)s
\end{table}
\endsvmirtable
"""


def write_table(job: Job, name: str, cells: pd.DataFrame, caption: str) -> None:
    """Write results/tables/`name`.csv, .md and .tex from cells already formatted as text.

    The rule lists `table_files(name)` as outputs, and "label" among its settings.
    """
    caption = labelled(job, caption)
    cells = cells.fillna("").astype(str)
    stem = f"results/tables/{name}"
    write_tidy(cells, job.stage(f"{stem}.csv"))
    job.stage(f"{stem}.md").write_text(as_markdown(cells, caption), encoding="utf-8")
    job.stage(f"{stem}.tex").write_text(as_latex(cells, caption), encoding="utf-8")
    write_caption(job, name, caption)


def as_markdown(cells: pd.DataFrame, caption: str) -> str:
    escaped = cells.map(_markdown_text).rename(columns=_markdown_text)
    table = escaped.to_markdown(index=False, disable_numparse=True)
    return f"{_markdown_text(caption)}\n\n{table}\n"


def as_latex(cells: pd.DataFrame, caption: str) -> str:
    def row(texts: pd.Index | tuple[str, ...]) -> str:
        # Braces keep a leading [ or * from being read as an option of the line break before it.
        return " & ".join(f"{{{_latex_text(text)}}}" for text in texts) + r" \\"

    return _LATEX % {
        "columns": "l" * cells.shape[1],
        "header": row(cells.columns),
        "body": "\n".join(map(row, cells.itertuples(index=False))),
        "caption": _latex_text(caption),
    }


def _markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&$~])", r"\\\1", " ".join(text.split()))


def _latex_text(text: str) -> str:
    # Splitting on "letter, combining circumflex" leaves the hatted letters at the odd positions.
    pieces = re.split("(\\w)\u0302", " ".join(text.split()))
    encoded = (
        unicode_to_latex(piece, unknown_char_policy="unihex", unknown_char_warning=False)
        for piece in pieces
    )
    return "".join(
        rf"\ensuremath{{\hat{{{piece}}}}}" if position % 2 else piece
        for position, piece in enumerate(encoded)
    )
