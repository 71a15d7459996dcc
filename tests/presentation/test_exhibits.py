import numpy as np
import pandas as pd
import pytest

from halfpoint.presentation.figures import new_figure, save_figure
from halfpoint.presentation.report import read_exhibits, with_interval
from halfpoint.presentation.tables import cells, heading, save_table

AWKWARD = "</caption><b>R&D</b> 100% $x_1$"


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([392658, 12], ["392,658", "12"]),
        ([0.51234, -0.00001, np.nan], ["0.5123", "0.0000", ""]),
        ([-25.66, 30.0, np.inf], ["−25.7", "30.0", "∞"]),
        ([2e-8, 0.2], ["2.0e−08", "2.0e−01"]),
        ([True, False], ["yes", "no"]),
    ],
)
def test_a_columns_numbers_share_a_readable_form(values, shown):
    assert cells(pd.Series(values)) == shown


def test_headings_are_words():
    names = ["beta1", "test_log_loss", "rms_low", "mean_abs_error"]
    assert list(map(heading, names)) == ["β1", "Test log-loss", "Low", "Mean abs error"]


def test_text_stays_text_in_every_format(tmp_path):
    csv, tex, html = paths = [tmp_path / f"t.{ending}" for ending in ("csv", "tex", "html")]
    save_table(pd.DataFrame({"player": [AWKWARD], "x": [1 / 3]}), paths, AWKWARD, AWKWARD)
    assert pd.read_csv(csv).iloc[0].tolist() == [AWKWARD, 0.333333, AWKWARD]
    assert r"R\&D\textless{}/b\textgreater{} 100\% \$x\_1\$ & 0.3333" in tex.read_text("utf-8")
    (exhibit,) = read_exhibits([csv, tex, html])
    assert "<b>" not in exhibit.table + exhibit.caption
    assert exhibit.rows == 1


def test_a_long_table_is_cut_only_for_readers(tmp_path):
    paths = [tmp_path / "t.csv", tmp_path / "t.html"]
    save_table(pd.DataFrame({"x": range(100)}), paths, "", "Numbers.")
    assert len(pd.read_csv(paths[0])) == 100
    assert "first 60 of 100 rows" in read_exhibits(paths)[0].caption


def test_a_figure_keeps_its_caption_and_its_bytes(tmp_path):
    def draw(name):
        figure, axes = new_figure()
        axes.plot([0, 1])
        paths = [tmp_path / f"{name}.pdf", tmp_path / f"{name}.png"]
        save_figure(figure, paths, AWKWARD, "β1 < ½")
        return paths

    first, second = draw("first"), draw("second")
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]
    assert read_exhibits(first)[0].caption == "β1 &lt; ½"


@pytest.mark.parametrize(
    ("ends", "shown"),
    [
        ((12.345, -0.00123, 2500.4), "12.3 (−0.00123 to 2,500)"),
        ((3e-8, 3e-8, 3e-8), "3.0e−08"),
        ((0, None, None), "0 (−∞ to ∞)"),
    ],
)
def test_a_verdicts_number(ends, shown):
    assert with_interval(dict(zip(("estimate", "low", "high"), ends, strict=True))) == shown
