"""The theorems of both papers, by simulation."""


use rule step from template as theorems_simulate with:
    """Each check's frequencies, with Monte Carlo errors."""
    input:
        recipe("theorems.simulate", "seed", "theorems"),
    output:
        checks="results/theorems/checks.csv",
    resources:
        mem_mb=1000,
        runtime=5 + config["theorems"]["repeats"] // 2000,
    priority: 1  # It is long, and can run while the solver is compiled.


use rule step from template as theorems_table with:
    """The checks and their outcomes."""
    input:
        recipe("theorems.table", "label"),
        checks="results/theorems/checks.csv",
    output:
        table_files("table_theorems"),


use rule step from template as theorems_figure with:
    """Simulated frequency against formula."""
    input:
        recipe("theorems.figure", "style", "label"),
        checks="results/theorems/checks.csv",
    output:
        figure_files("figure_theorems"),
