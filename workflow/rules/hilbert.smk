"""Jones and Artemiou (2020): the Brownian-motion study, and their law on real curves."""


use rule step from template as hilbert_simulate with:
    """How often each pair of components meets inequality (4)."""
    input:
        recipe("hilbert.simulate", "seed", "hilbert"),
    output:
        pairs="results/hilbert/pairs.csv",
        summary="results/hilbert/summary.csv",
        resampled="results/hilbert/resampled.csv",


use rule step from template as hilbert_audit with:
    """The study's two printed numbers beside ours."""
    input:
        recipe("hilbert.audit"),
        summary="results/hilbert/summary.csv",
        published=PROJECT / "data" / "published" / "hilbert.csv",
    output:
        audit="results/hilbert/audit.csv",


use rule step from template as hilbert_figure with:
    """One of the second paper's two figures."""
    input:
        recipe("hilbert.figures", "style", "label", number=[1, 2]),
        pairs="results/hilbert/pairs.csv",
    output:
        figure_files("hilbert_{number}"),


use rule step from template as hilbert_curves with:
    """The arctan law on spectra, growth curves and temperatures."""
    input:
        recipe("hilbert.curves", "seed", "label"),
    output:
        table_files("table_curves"),
        curves="results/hilbert/curves.csv",
