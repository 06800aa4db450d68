include: "workflow/rules/common.smk"


# Every other rule file is a study's. They come between the data and the pages that show them.
FIRST, LAST = ["data"], ["notebooks", "report"]
STUDIES = {path.stem for path in RULE_FILES.glob("[a-z]*.smk")} - {"common", *FIRST, *LAST}
for study in [*FIRST, *sorted(STUDIES), *LAST]:

    include: RULE_FILES / f"{study}.smk"


for name in [name for name in globals() if name.endswith("_TARGETS")]:
    TARGETS += unmarked(globals()[name])


rule all:
    default_target: True
    input:
        TARGETS,


onstart:
    plan.start(TARGETS)


onsuccess:
    print_unreached(plan.doubted)
