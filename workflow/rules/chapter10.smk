"""Chapter 10: the simulations of Tables 10.1 to 10.11, and those that Chapter 12 calls for."""


use rule step from template as chapter10_simulate with:
    """Every cell's distance in one batch of replicates."""
    input:
        recipe("chapter10.simulate", "seed"),
    output:
        distances="results/chapter10/distances/{batch}.csv",
    resources:
        mem_mb=500 + config["chapter10"]["batch_size"],
        runtime=5 + config["chapter10"]["batch_size"] // 20,


use rule step from template as chapter10_summary with:
    """Each cell's mean and standard deviation, and one half of the run audited against the other."""
    input:
        recipe("chapter10.summary", "seed", "chapter10", "calibration.splits"),
        batches=expand("results/chapter10/distances/{batch}.csv", batch=batches(config["chapter10"])),
    output:
        summary="results/chapter10/summary.csv",
        halves="results/chapter10/halves.csv",
    resources:
        mem_mb=500 + config["chapter10"]["replicates"] // 20,
        runtime=20,


use rule step from template as chapter10_tables with:
    """The eleven tables, as run and as printed."""
    input:
        recipe("chapter10.tables", "label"),
        summary="results/chapter10/summary.csv",
    output:
        [table_files(f"table_10_{n}{variant}") for n in range(1, 12) for variant in ("", "_as_printed")],


use rule step from template as chapter10_audit with:
    """The printed numbers beside ours, and what each correction to the text explains."""
    input:
        recipe("chapter10.audit"),
        **rules.chapter10_summary.output,
        published=PROJECT / "data" / "published" / "chapter10.csv",
    output:
        audit="results/chapter10/audit.csv",
        corrections="results/chapter10/corrections.csv",


use rule step from template as chapter10_witness with:
    """A sample of the replicates, recomputed with libsvm and none of our methods."""
    input:
        recipe("chapter10.witness", "seed", "chapter10", "calibration.witnessed"),
        batch=f"results/chapter10/distances/{batches(config['chapter10'])[0]}.csv",
        summary="results/chapter10/summary.csv",
    output:
        witness="results/chapter10/witness.csv",


use rule step from template as chapter10_two_slices with:
    """The two-slice cells under several of LAPACK's eigenvalue routines."""
    input:
        recipe("chapter10.two_slices", "seed", "chapter10.replicates"),
    output:
        routines="results/chapter10/routines.csv",


use rule step from template as chapter12_simulate with:
    """The four methods on predictors that are not elliptical, are binary, or outnumber the rows."""
    input:
        recipe("chapter12.simulate", "seed", "chapter12.replicates"),
    output:
        summary="results/chapter12/summary.csv",


use rule step from template as chapter12_table with:
    """Chapter 12's advantages, against the rivals."""
    input:
        recipe("chapter12.table", "label"),
        summary="results/chapter12/summary.csv",
    output:
        table_files("table_12_advantages"),
