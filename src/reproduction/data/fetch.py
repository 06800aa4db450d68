"""Step: fetch and read the files of one manifest."""

from pathlib import Path

from reproduction.data.archive import write_tables
from reproduction.data.downloads import HOST, Downloads, UnreachableError
from reproduction.data.manifest import read_sources
from reproduction.data.readers import read_source
from reproduction.engine.job import Job

# Each of its files serves a study of its own. Any other database is a sample of data sets, and
# part of it would be a different sample.
_SEPARATE_FILES = "uci"


def main(job: Job) -> None:
    database = job.wildcards["database"]
    downloads = Downloads(Path(job.settings["data.downloads"]), job.settings["data.timeout"])
    tables = {}
    for source in read_sources(job.input("manifest")):
        try:
            tables[source.name] = read_source(source, downloads.fetch(source))
        except UnreachableError as error:
            whole = database != _SEPARATE_FILES
            job.report_unavailable(
                f"{f'Database {database}' if whole else f'Data set {source.name}'} was not run. "
                f"Could not get {source.address}: {error}. Run again with access to {HOST}, or set "
                f"SVMIR_MIRROR to a folder or URL that holds the files of "
                f"data/manifests/{database}.csv as REPOSITORY/COMMIT/PATH."
            )
            if whole:
                tables.clear()
                break
    write_tables(tables, job.output("tables"))
