"""Saved records of made-up experiments, for the tests of the report and the review."""

import json

import pandas as pd

from halfpoint.evaluation.scores import Interval
from halfpoint.output.figures import new_figure
from halfpoint.pipeline.records.plot import Plot
from halfpoint.pipeline.records.table import Table
from halfpoint.pipeline.records.verdicts import Verdict, Verdicts

FLATTERS = "Does limited tuning materially flatter the games that it was tuned on?"
ABOVE, BELOW, ACROSS = (0.0071, 0.006, 0.008), (0.0003, 0.0001, 0.0005), (0.0019, 0.001, 0.003)


def save_audit(results, name, optimism=ABOVE, caveat="", rows=None):
    """An experiment that has finished one rule of `objection_3`. Returns its list of contents."""
    folder, note = results / name, f"Games: {name}. {caveat}".strip()
    records = ["verdicts/optimism.json", "exhibits/figure-optimism.json", "exhibits/table-t.json"]
    verdicts, figure, table = (folder / record for record in records)
    Verdicts([Verdict(FLATTERS, "nats", Interval(*optimism), 0.002)], note).save([verdicts])
    files = [folder / f"figures/optimism.{ending}" for ending in ("pdf", "png")]
    Plot(new_figure(height=1)[0], note, "Optimism.").save([*files, figure])
    files = [folder / f"tables/t.{ending}" for ending in ("csv", "tex", "html")]
    Table(pd.DataFrame(rows or {"x": [1.5]}), note, "Numbers.").save([*files, table])
    provenance = {"commit": "c", "origin": None, "seed": 1, "papers_own_games": False}
    listed = {
        "name": name,
        "description": "Made-up games.",
        "note": note,
        "simulated": False,
        "option": f"--experiment {name}",
        "chapters": {"objection_3": [records]},
        "unfinished": dict.fromkeys(["objection_1", "objection_2"], "has not been run"),
        "targets": {f"objection_{k}": [f"objection_{k}"] for k in (1, 2, 3)},
        "data": [],
        "provenance": provenance | {"versions": {}, "checksums": {}},
    }
    (folder / "contents.json").write_text(json.dumps(listed))
    return folder / "contents.json"
