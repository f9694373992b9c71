"""The table that tests/bench/run prints and writes."""

import pytest
from bench.table import PAGE, table_line, with_table
from building import run


@pytest.mark.parametrize("row, cells", [
    ({"ours": 900, "peer": "p", "theirs": 1000, "target": 0.9}, "900 ns | p | 1 µs | 0.9× | ≤ 0.9× | met"),
    ({"ours": 2.5e9, "peer": "p", "theirs": 1e6, "target": 2},
     "2.5 s | p | 1 ms | 2,500× | ≤ 2× | **missed**"),
    ({"ours": 1, "unit": "B", "target": 0}, "1 B |  |  |  | ≤ 0 B | **missed**"),
    ({"ours": 12.345, "peer": "", "target": None}, "12.3 ns |  |  |  |  | "),
])
def test_a_row_is_judged_against_its_target(row, cells):
    assert table_line({"name": "Work", "unit": "ns", **row}) == f"| Work | {cells} |"


def test_writing_replaces_only_that_benchmarks_table():
    page = "Text\n<!-- a -->\nold\n<!-- end -->\nMore\n<!-- b -->\nkept\n<!-- end -->\n"
    assert with_table(page, "a", ["new"]) == page.replace("old", "new")
    assert with_table(page, "c", ["new"]) == page + "\n## c\n\n<!-- c -->\nnew\n<!-- end -->\n"


def test_every_benchmark_has_its_place_on_the_page(root):
    for file in (root / "tests/bench").glob("*_bench.*"):
        assert f"<!-- {file.stem.removesuffix('_bench')} -->\n" in PAGE.read_text(encoding="utf-8")


def test_an_unknown_benchmark_is_refused_with_the_names(root):
    assert "publish" in run(root / "tests/bench/run", "nonsense", status=2).stderr
