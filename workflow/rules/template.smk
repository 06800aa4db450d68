"""What all rules share. Snakemake reads this file anew for each one that uses it."""

plan = config["plan"]
recipe = plan.recipes[-1]


# A result stays in place while the next one is made.
outputflags:
    update,


wildcard_constraints:
    batch=r"\d+-\d+",
    **{name: "|".join(map(str, values)) or "(?!)" for name, values in recipe.wildcards.items()},


rule step:
    params:
        recipe=lambda wildcards: plan.params(recipe, wildcards),
    resources:
        mem_mb=2000,
        runtime=60,
    log:
        config["log_of"](rules),
    run:
        config["execute"](params.recipe, rule, input, output, log[0])


recipe.outputs = [str(file) for file in rules.step.output]
