import json
import re
import runpy
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PUBLISHED = ROOT / "results/published"
SCRIPT = runpy.run_path(ROOT / "scripts/write-readme")


def test_the_readme_has_the_published_figures():
    for path, content in SCRIPT["written"](PUBLISHED).items():
        assert path.read_bytes() == content, f"{path.name} is stale: run scripts/write-readme"


def republished(folder, file, **changes):
    shutil.copytree(PUBLISHED / "tables", folder / "tables")
    path = folder / "tables" / file
    path.write_text(json.dumps([saved | changes for saved in json.loads(path.read_bytes())]))
    return folder


def test_a_changed_result_changes_the_readme(tmp_path):
    changed = republished(tmp_path, "tcec/accuracy_densest.json", estimate=77.7)
    assert " to 77.7 points off" in SCRIPT["findings"](changed)


def test_a_reversed_verdict_leaves_no_old_sentence_in_the_readme(tmp_path):
    with pytest.raises(ValueError, match="no longer holds"):
        SCRIPT["findings"](republished(tmp_path, "kaggle/optimism.json", outcome="yes"))


def test_the_readmes_links_lead_to_files():
    links = re.findall(r"\]\((?!https:)([^)#]+)", (ROOT / "README.md").read_text("utf-8"))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []
