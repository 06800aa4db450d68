import pytest

from svmir.files.manifest import read_manifest

DATA = "a,b,c d,label\n1,2,3,u\n2,1,5,v\n4,4,4,u\n5,3,9,v\n"


@pytest.fixture
def manifest(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "one.csv").write_text(DATA)
    (tmp_path / "outside.csv").write_text(DATA)
    (tmp_path / "mine" / "link.csv").symlink_to(tmp_path / "outside.csv")

    def write(lines):
        (tmp_path / "mine" / "sets.csv").write_text(f"Name,file,response,predictors\n{lines}\n")
        return read_manifest(tmp_path / "mine" / "sets.csv")

    return write


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("a,", {"a": ["b", "c d"]}),
        ("c d,a b", {"c d": ["a", "b"]}),
        ("A,b; c d", {"a": ["b", "c d"]}),
        ("a b,", {"a": ["c d"], "b": ["c d"]}),
        ("any,a b", {"a": ["b"], "b": ["a"]}),
    ],
)
def test_responses_and_predictors(manifest, cells, expected):
    (entry,) = manifest(f"007,one.csv,{cells}")
    assert entry.name == "007"
    assert {data.y.name: data.X.columns.tolist() for data in entry.load()} == expected


@pytest.mark.parametrize(
    "file", ["../outside.csv", "..\\outside.csv", "link.csv", "{}/outside.csv"]
)
def test_a_file_cannot_lead_out_of_the_folder(manifest, tmp_path, file):
    with pytest.raises(ValueError, match=r"line 2: .* inside the manifest's folder"):
        manifest(f"one,{file.format(tmp_path)},a,")


@pytest.mark.parametrize(
    ("line", "message"),
    [("one,one.csv,b,", "twice"), ("two,two.csv,a,", "no file"), ("two,one.csv,,", "all be given")],
)
def test_a_wrong_line_is_named(manifest, line, message):
    with pytest.raises(ValueError, match=f"line 3: .*{message}"):
        manifest(f"one,one.csv,a,\n{line}")
