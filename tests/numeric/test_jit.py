import importlib.util

import numba

from svmir.numeric import jit

SOURCE = "from svmir.numeric.jit import compiled\n@compiled\ndef double(x): return 2 * x\n"


def load(folder):
    (folder / "doubling.py").write_text(SOURCE)
    spec = importlib.util.spec_from_file_location("doubling", folder / "doubling.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def test_code_compiles_where_no_cache_folder_is_writable(tmp_path, monkeypatch):
    # Nothing can be made below a plain file, not even by root.
    (tmp_path / "__pycache__").touch()
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "__pycache__" / "home"))
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    double = load(tmp_path).double
    assert double(2) == 4
    assert double.stats.cache_path is None


def test_a_change_to_a_neighbouring_file_changes_the_caches_key(tmp_path):
    before = load(tmp_path).double.__qualname__
    (tmp_path / "callee.py").write_text("LIMIT = 1")
    jit._checksum.cache_clear()
    assert load(tmp_path).double.__qualname__ != before
