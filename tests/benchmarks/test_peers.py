import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_without_r_its_rows_are_skipped_and_the_measured_table_is_kept():
    table = ROOT / "docs" / "measured" / "speed-losses.md"
    before = table.stat().st_mtime_ns
    command = [sys.executable, "-m", "benchmarks", "losses", "--rscript", "no-such-program"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    assert "Skipped, as it needs R: hinge" in printed
    assert "| Ratio" not in printed
    assert table.stat().st_mtime_ns == before
