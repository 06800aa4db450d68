import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("program", "unused"),
    [
        ("import svmir.cli.apply", "sklearn"),
        ("import svmir.cli.fit", "scipy.stats"),
        ("import svmir; svmir.SIR(1).fit([[0.], [1.], [3.], [4.]], [0., 1., 2., 3.])", "numba"),
    ],
)
def test_a_slow_package_is_imported_only_for_work_that_needs_it(program, unused):
    check = f"{program}; import sys; assert {unused!r} not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
