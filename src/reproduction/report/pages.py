"""Fill a template. Everything that is not marked as markup is escaped."""

from pathlib import Path
from typing import Any

from jinja2 import DictLoader, Environment, StrictUndefined

from reproduction.engine.job import Job

TEMPLATES = Path(__file__).with_name("templates")


def render(job: Job, names: list[str], **context: Any) -> str:
    """The first of the templates `names`, which may use the others and the style sheet."""
    texts = {
        name: job.read(TEMPLATES / name).read_text(encoding="utf-8")
        for name in (*names, "base.html", "style.css")
    }
    environment = Environment(
        loader=DictLoader(texts),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["shown"] = format
    return environment.get_template(names[0]).render(label=job.settings["label"], **context)
