"""Step: the components of each data set in a user's own manifest."""

from collections.abc import Iterator

from reproduction.chapter5.components import write_components
from reproduction.chapter5.regressions import Regression
from reproduction.engine.job import Job
from svmir.files.manifest import read_manifest


def main(job: Job) -> None:
    write_components(job, job.wildcards["name"], _data_sets(job))


def _data_sets(job: Job) -> Iterator[tuple[str, list[Regression]]]:
    entries = read_manifest(job.input("manifest"))
    if not entries:
        raise ValueError(f"{job.input('manifest')} lists no data set.")
    for entry in entries:
        job.read(entry.path)
        try:
            loaded = entry.load()
            if text := [each.y.name for each in loaded if each.y.dtype.kind not in "fiu"]:
                raise ValueError(f"a correlation needs numbers, but {text[0]!r} holds text.")
        except ValueError as error:
            raise ValueError(f"data set {entry.name!r}: {error}") from error
        for notice in dict.fromkeys(notice for each in loaded for notice in each.notices):
            print(f"{entry.name!r}: {notice}")
        choices = [
            Regression(str(each.y.name), each.X.to_numpy(float), each.y.to_numpy(float))
            for each in loaded
        ]
        yield entry.name, choices
