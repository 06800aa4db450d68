"""Simulated frequency against formula, where the assumptions hold and where they do not."""

from reproduction.engine.job import Job
from reproduction.render.figures import new_figure, save_figure
from reproduction.theorems.table import read_checks
from svmir.display.palette import COLOURS, GREY, MARKERS

_TRUE = "role in ('theorem', 'restated', 'answer')"
_PANELS = {
    "An equality is claimed": f"{_TRUE} and claim == 'equals the law'",
    "Only an inequality is claimed": f"{_TRUE} and claim != 'equals the law'",
    "Printed statements in doubt": "role == 'as printed'",
    "Controls: an assumption is broken": "role == 'control'",
}


def main(job: Job) -> None:
    events = read_checks(job.input("checks"))
    families = events["family"].unique()
    styles = dict(
        zip(families, zip((*COLOURS, "black"), (*MARKERS, "h"), strict=True), strict=False)
    )
    figure, handles = new_figure(job, 1.0), {}
    grid = figure.subplots(2, 2, sharex=True, sharey=True)
    for axes, (title, selection) in zip(grid.flat, _PANELS.items(), strict=True):
        axes.set(title=title, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
        axes.set(xlabel="Formula", ylabel="Simulated frequency")
        axes.label_outer()
        axes.axline((0, 0), slope=1, c=GREY, lw=0.8)
        axes.axhline(0.5, c=GREY, lw=0.8, ls=":")
        for family, rows in (
            events.query(selection).drop_duplicates(["setting", "event"]).groupby("family")
        ):
            colour, marker = styles[family]
            handles[family] = axes.errorbar(
                *(rows["law"], rows["corrected"], 2 * rows["se"]),
                **{"fmt": marker, "c": colour, "mec": "black", "mew": 0.4, "ms": 4.5, "lw": 1},
            )
    ordered = [handles[family] for family in families]
    figure.legend(ordered, list(families), loc="outside lower center", ncols=3)
    caption = (
        "The theorems by simulation: a point for each event of each check, bias-corrected, with "
        "two standard errors either side. A true equality lies on the diagonal, and a true "
        "inequality above the dotted line. Where only an inequality is claimed, the formula is "
        "the arctan law, which those checks need not follow."
    )
    save_figure(job, "figure_theorems", figure, caption)
