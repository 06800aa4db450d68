include: "workflow/rules/common.smk"


from reproduction.console import TARGETS, print_unreached

# Every other rule file is a study's. They come between the data and the pages that show them.
FIRST, LAST = ["data"], ["notebooks", "report"]
STUDIES = {path.stem for path in PROJECT.glob("workflow/rules/[a-z]*.smk")}
STUDIES -= {"common", "template", *FIRST, *LAST}
for study in [*FIRST, *sorted(STUDIES), *LAST]:

    include: f"workflow/rules/{study}.smk"


TARGETS[:] = made_in(*FIRST, *STUDIES, *LAST)


rule all:
    default_target: True
    input:
        TARGETS,


onstart:
    plan.start(TARGETS)


onsuccess:
    print_unreached(plan.doubted)
