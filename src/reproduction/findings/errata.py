"""The slips in printed tables that this run shows, or from which it infers what was run."""

from collections.abc import Iterator

import pandas as pd

from reproduction.audit.results import Results
from reproduction.audit.rows import NOT_RUN
from reproduction.chapter5.agreement import read_published
from reproduction.chapter5.audit import copied_columns
from reproduction.chapter5.design import AS_DESCRIBED, of_analysis
from reproduction.chapter5.names import PRINTED_DATABASES, item_number, kernel_title
from reproduction.chapter10.grid import CORRECTIONS, LAYOUTS
from reproduction.claims.judging import joined
from reproduction.findings.rows import Finding, dissertation, second_paper, stems
from reproduction.hilbert.audit import of_whole_matrix
from reproduction.hilbert.simulate import SHARE

_FORMULAS = {
    "model_2": (
        "Model 2 is printed as Y = X₁ / (0.5 + (X₂ + 1)²) plus noise, and credited to Li (1991).",
        "with (X₂ + 1.5)², as Li has it",
    ),
    "model_4": (
        "Model 4 is printed as Y = (3/2) sin(a) + (3/4) sin(b) plus noise, where a and b are sums "
        "of predictors.",
        "as 3 sin(a/2) + 3 sin(b/4)",
    ),
}
_TOO_SMALL = "In this run no printed number differs for this reason."


def _caused(run: Results, cause: str, suffix: str = "") -> pd.DataFrame:
    return run.as_run[run.as_run[f"cause{suffix}"] == cause]


def _cells(rows: pd.DataFrame, suffix: str = "") -> str:
    return "; ".join(
        f"{row[f'published{suffix}']:.{int(row[f'decimals{suffix}'])}f} against our "
        f"{row[f'reproduced{suffix}']:.3f} in Table {row['table']} ({row['row']}, {row['column']})"
        for row in rows.to_dict("records")
    )


def models(run: Results) -> Iterator[Finding]:
    for row in run["corrections"].itertuples():
        model, (printed, mended) = CORRECTIONS[row.correction], _FORMULAS[row.correction]
        gained = row.agree_as_run - row.agree_when_undone
        shown = gained > row.touched / 4
        yield Finding(
            id=row.see,
            kind="erratum",
            study="chapter10",
            place=dissertation("section 10.1"),
            items=stems(LAYOUTS),
            title=f"Model {model} seems not to have been run as printed"
            if shown
            else f"The formula of Model {model}",
            statement=printed,
            evidence=(
                f"Of its {row.touched} printed means, {row.explained} differ from ours under that "
                f"formula and agree when it is run {mended}. "
                + "We infer that the tables come from this form; the author has not confirmed it."
                * shown
            ).strip(),
            verdict="inferred" if shown else "not shown",
        )


def cells(run: Results) -> Iterator[Finding]:
    repeated, short = _caused(run, "repeated"), _caused(run, "lost_digit", "_sd")
    yield Finding(
        id="erratum-repeated-cells",
        kind="erratum",
        study="chapter10",
        place=dissertation("Chapter 10"),
        items=stems(repeated["table"]),
        title="Numbers that repeat those of another experiment",
        statement="A cell of a table can hold both numbers of a different experiment by mistake.",
        evidence=f"That fits the printed {_cells(repeated)}." if len(repeated) else _TOO_SMALL,
        verdict="inferred" if len(repeated) else "not shown",
        see=" ".join(repeated["finding"]),
    )
    yield Finding(
        id="erratum-lost-digits",
        kind="erratum",
        study="chapter10",
        place=dissertation("Chapter 10"),
        items=stems(short["table"]),
        title="Some standard deviations have lost a digit",
        statement="Some standard deviations have two decimals, and the rest have three.",
        evidence=f"They read {_cells(short, '_sd')}." if len(short) else _TOO_SMALL,
        verdict="shown" if len(short) else "not shown",
        see=" ".join(short["finding_sd"]),
    )


def square_root(run: Results) -> Finding:
    rows, fifth = _caused(run, "square_root"), run.as_run.query("study == 'chapter5'")
    evidence, verdict = _TOO_SMALL, "not shown"
    if (fifth["verdict"] == NOT_RUN).all():
        evidence, verdict = "The databases were not available.", "not run"
    elif len(rows):
        ours = of_analysis(run["chapter5"], AS_DESCRIBED)
        ours = ours.assign(
            table="5." + ours["kernel"].map(item_number),
            column=ours["database"].map(PRINTED_DATABASES),
            row=ours["pair"],
        )
        both = rows.merge(ours, on=["table", "column", "row"])
        verdict = "inferred"
        evidence = (
            f"For {joined(rows['column'].unique())}, {len(rows)} printed values in "
            f"{joined('Table ' + rows['table'].unique())} differ from ours, by up to "
            f"{(rows['published'] - rows['reproduced']).abs().max():.2f}. Without the square root "
            f"they agree, to within {(both['published'] - both['rootless_hat']).abs().max():.2f}. "
            "We found this explanation after seeing the gaps, and our data sets are not the "
            "author's, so they still count as differing."
        )
    return Finding(
        id="erratum-square-root",
        kind="erratum",
        study="chapter5",
        place=dissertation("section 5.6.1"),
        items=f"{stems(rows['table'])} table_5_square_root".strip(),
        title="Some values of the arctan law seem to lack its square root",
        statement="The tables give the mean over data sets of (2/π) arctan √(λᵢ/λⱼ).",
        evidence=evidence,
        verdict=verdict,
        see=" ".join(rows["finding"]),
    )


def copied_column(run: Results) -> Finding:
    published = read_published(run.job.input("published"))
    (((table, database), original),) = copied_columns(published).items()
    kernels = published.groupby("table")["kernel"].first().map(kernel_title)
    return Finding(
        id="erratum-copied-column",
        kind="erratum",
        study="chapter5",
        place=dissertation(f"Table {table}"),
        items=stems([table, original]),
        title="Two columns repeat those of another table",
        statement=f"Table {table} reports the {kernels[table]} kernel.",
        evidence=(
            f"Its columns for {PRINTED_DATABASES[database]} repeat those of Table {original}, for "
            f"the {kernels[original]} kernel, digit for digit."
        ),
        verdict="read",
        see=" ".join(_caused(run, "copied_column")["finding"]),
    )


def brownian_share(run: Results) -> Finding:
    (ours,) = run["brownian"].query(f"quantity == {SHARE!r}").itertuples()
    (printed,) = run.as_run.query(f"cell == {SHARE!r}").itertuples()
    whole = of_whole_matrix(ours.mean, ours.points)
    return Finding(
        id="erratum-brownian-share",
        kind="erratum",
        study="hilbert",
        place=second_paper("section 3"),
        items="hilbert_1",
        title="A share of pairs seems to be a share of the whole matrix",
        statement=(
            f"About {printed.published:.0%} of the pairs of components i < j meet inequality (4) "
            "in most repeats of the Brownian-motion study."
        ),
        evidence=(
            f"Over {ours.studies} whole studies the share averages {ours.mean:.1%}, and one study "
            f"has a standard deviation of {100 * ours.se:.1f} points. Counting the failing pairs "
            f"against all {ours.points**2:,} cells of the matrix gives {whole:.1%}. The paper's "
            "conclusion, that most pairs meet it, holds on either count."
        ),
        verdict="inferred" if printed.cause == "whole_matrix" else "not shown",
        see=printed.finding,
    )


def table_errata(run: Results) -> Iterator[Finding]:
    yield from models(run)
    yield from cells(run)
    yield from (each(run) for each in (square_root, copied_column, brownian_share))
