from leagues import league_study

from halfpoint.studies.sensitivity.variations import vary


def test_sensitivity_is_nil_at_the_iccfs_value_and_has_the_right_sign():
    dataset = league_study()
    rows = vary(dataset.timeline, dataset.windows.tune, {"unrated_rating": (1800, 2000)})
    assert not rows.loc[0, ["shift", "rms", "extra_loss"]].any()
    assert 0 < rows["shift"][1] < 200
