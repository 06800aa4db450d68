"""Fill a template. Everything that is not marked as markup is escaped."""

import base64
import hashlib
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined

from reproduction.engine.job import Job

TEMPLATES = Path(__file__).with_name("templates")


def read_template(job: Job, name: str) -> str:
    return job.read(TEMPLATES / name).read_text(encoding="utf-8")


def _script_hash(script: str) -> str:
    """What lets a browser run this script, and no other."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def environment(job: Job, **context: Any) -> Environment:
    """Every template sees `context`, and each that is used enters the step's record."""
    templates = Environment(
        loader=FunctionLoader(lambda name: read_template(job, name)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"shown": format, "script_hash": _script_hash}
    templates.globals |= {"label": job.settings["label"], **context}
    return templates


def render(job: Job, name: str, /, **context: Any) -> str:
    return environment(job, **context).get_template(name).render()
