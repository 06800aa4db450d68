import re

import yaml

from reproduction.paths import PROJECT

PRINTED = [
    f"{folder}_{number}.{suffix}"
    for folder, suffix, count in [
        ("results/tables/table_5", "csv", 5),
        ("results/tables/table_10", "csv", 11),
        ("results/tables/table_11", "csv", 1),
        ("figures/figure_5", "png", 5),
        ("figures/figure_8", "png", 3),
        ("figures/figure_11", "png", 10),
        ("figures/hilbert", "png", 2),
    ]
    for number in range(1, count + 1)
]


def test_the_map_lists_every_printed_item_with_a_rule_and_code_that_exist():
    lines = (PROJECT / "docs/map.md").read_text("utf-8").splitlines()
    rows = [re.findall("`([^`]+)`", line) for line in lines if re.match(r"\|.*\.py`", line)]
    assert set(PRINTED) <= {row[-1] for row in rows}
    rules = "".join(path.read_text("utf-8") for path in PROJECT.glob("workflow/rules/*.smk"))
    for *_, rule, code, _ in rows:
        assert f" as {rule} with:" in rules
        assert (PROJECT / "src/reproduction" / code).is_file()


def test_the_codecheck_manifest_lists_every_printed_item():
    manifest = yaml.safe_load((PROJECT / "codecheck.yml").read_bytes())["manifest"]
    assert set(PRINTED) <= {entry["file"] for entry in manifest}
