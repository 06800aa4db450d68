"""An analysis as figures, and as one page that needs no other file."""

from base64 import b64encode
from io import BytesIO

from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure

from svmir.core.base import LinearReducer
from svmir.display.analysis import SKILL_TITLE, TESTS_TITLE, Analysis
from svmir.display.plots import plot_eigenvalues, plot_loadings
from svmir.display.response import Scatter, draw_response, is_wide, link_of
from svmir.inference.evaluation import cross_validate

DPI = 150


def response_images(analysis: Analysis) -> list[bytes]:
    """For each response, a PNG of it against the scores, with the link."""
    model, sample = analysis.model, analysis.sample
    wide = is_wide(*analysis.judged.X.shape) and model.n_components_ > 0
    if wide:
        sample = analysis.judged
        scores = (analysis.evaluation or cross_validate(model, sample)).scores
    else:
        scores = model.chain_.scores(sample.X)
    scatters = [
        Scatter(scores, response, name, wide)
        for response, name in zip(sample.responses, analysis.response_names, strict=True)
    ]
    return [
        _png(draw_response(scatter, link_of(model.chain_, sample.X, k), Figure()))
        for k, scatter in enumerate(scatters)
    ]


def loadings_image(analysis: Analysis) -> bytes | None:
    if not isinstance(reducer := analysis.model.reducer_, LinearReducer):
        return None
    return _png(plot_loadings(reducer, intervals=analysis.intervals, figure=Figure()))


def eigenvalues_image(analysis: Analysis) -> bytes:
    return _png(plot_eigenvalues(analysis.model.reducer_, figure=Figure()))


def page(
    analysis: Analysis,
    source: str,
    notices: list[str],
    responses: list[bytes],
    loadings: bytes | None,
) -> str:
    environment = Environment(
        loader=PackageLoader("svmir.display", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["as_address"] = lambda png: (
        f"data:image/png;base64,{b64encode(png).decode()}"
    )
    # A PNG's header holds its width in pixels. The page shows a hundred to the inch.
    environment.filters["width"] = lambda png: int.from_bytes(png[16:20]) * 100 // DPI
    return environment.get_template("report.html.j2").render(
        analysis=analysis,
        source=source,
        notices=notices,
        responses=responses,
        loadings=loadings,
        skill_title=SKILL_TITLE,
        tests_title=TESTS_TITLE,
    )


def _png(figure: Figure) -> bytes:
    figure.savefig(image := BytesIO(), format="png", dpi=DPI)
    return image.getvalue()
