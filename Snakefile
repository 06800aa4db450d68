include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/chapter5.smk"
include: "workflow/rules/chapter8.smk"
include: "workflow/rules/chapter10.smk"
include: "workflow/rules/chapter11.smk"
include: "workflow/rules/hilbert.smk"
include: "workflow/rules/theorems.smk"
include: "workflow/rules/nonlinear.smk"
include: "workflow/rules/league.smk"
include: "workflow/rules/own_designs.smk"
include: "workflow/rules/own_databases.smk"
include: "workflow/rules/audit.smk"
include: "workflow/rules/claims.smk"
include: "workflow/rules/notebooks.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        REPORT_TARGETS,
        NOTEBOOKS_TARGETS,


onstart:
    save_run(config, rules.all.input)


onsuccess:
    print_closing_lines()
