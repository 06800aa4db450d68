"""Step: one of Figures 5.1-5.5."""

from reproduction.chapter5.boxplots import HOW_TO_READ, draw_correlations
from reproduction.chapter5.design import as_described, read_results
from reproduction.chapter5.names import PRINTED_DATABASES, item_number, kernel_title, printed_as
from reproduction.engine.job import Job
from reproduction.render.figures import new_figure, save_figure


def main(job: Job) -> None:
    number = job.wildcards["number"]
    (kernel,) = (each for each in job.settings["chapter5.kernels"] if item_number(each) == number)
    components = as_described(read_results(*job.inputs("components")))
    components = components[components["kernel"] == kernel]
    figure = new_figure(job, aspect=0.8)
    upper, left, right = PRINTED_DATABASES
    panels = figure.subplot_mosaic([[".", upper, upper, "."], [left, left, right, right]])
    for database, title in PRINTED_DATABASES.items():
        draw_correlations(panels[database], components[components["database"] == database], title)
    figure.suptitle(f"{kernel_title(kernel).capitalize()} kernel")
    caption = (
        "Absolute correlations between the response and the first five kernel principal components "
        f"in three databases, with the {kernel_title(kernel)} kernel. {HOW_TO_READ}"
    )
    save_figure(job, f"figure_5_{number}", figure, printed_as("Figure", kernel) + caption)
