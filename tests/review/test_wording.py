import json
import re
import shutil
import subprocess

import pytest
from audits import ABOVE, ACROSS, BELOW, save_audit
from markupsafe import Markup

from halfpoint.review.audit import Audit
from halfpoint.review.claims import Claim, standings
from halfpoint.review.page import Glossary, render
from halfpoint.review.paper import write_review

FLATTERED = "uning materially flatters the log-loss"
CLEARED = "uning does not materially flatter the log-loss"
BLOCK = r'--characters: \d+">\n<thead>(.*?)</thead>'
AWKWARD = '<b>R&D</b> #panic("x") $x_1$ *a* @b // c'


def words(html):
    return " ".join(Markup(html.partition("</style>")[2]).striptags().split())


def reviewed(results, *contents, **options):
    files = [results / "review" / n for n in ("review.html", "review.pdf", "experiments.json")]
    write_review(list(contents), *files, missing={"lost": "its archive was not at hand"}, **options)
    return words(files[0].read_text("utf-8"))


@pytest.mark.parametrize(
    ("optimism", "standing", "sentence"),
    [
        (ABOVE, "holds", f"T{FLATTERED} of the games tuned on: 0.00710 (0.00600 to 0.00800)"),
        (BELOW, "does not hold", f"T{CLEARED}"),
        (ACROSS, "undecided", f"It is undecided whether t{FLATTERED}"),
    ],
)
def test_a_reports_answer_follows_its_verdict(tmp_path, optimism, standing, sentence):
    audit = Audit.load(save_audit(tmp_path, "a", optimism))
    text = words(render("report.html.jinja", {"audit": audit, "config": ""}))
    assert f"Objection 3 {standing} (the validation window was used for tuning). {sentence}" in text
    assert "Objection 1 not run" in text


def test_a_reversed_verdict_leaves_no_old_sentence_in_the_review(tmp_path):
    before = reviewed(tmp_path, save_audit(tmp_path, "a", ABOVE))
    after = reviewed(tmp_path, save_audit(tmp_path, "a", BELOW))
    for old in ("Objection 3 holds", FLATTERED, "0.00710"):
        assert old in before
        assert old not in after
    assert "Objection 3 does not hold on a." in after
    assert f"T{CLEARED} of the games tuned on: 0.00030" in after


def test_the_review_names_where_experiments_disagree_and_what_it_lacks(tmp_path):
    ends = {"a": ABOVE, "b": BELOW, "c": (0.0091, 0.008, 0.01), "d": ACROSS}
    text = reviewed(tmp_path, *(save_audit(tmp_path, *pair) for pair in ends.items()))
    assert "Objection 3 holds on a and c; does not hold on b; is undecided on d." in text
    assert ": 0.00710 to 0.00910 nats a game" in text
    assert "That is not so on b (0.00030) and is undecided on d (0.00190)." in text
    assert "Objection 1 was not tested." in text
    assert "lost (its archive was not at hand)" in text


def test_an_experiment_can_be_published_without_counting_in_the_text(tmp_path):
    contents = save_audit(tmp_path, "a", ABOVE), save_audit(tmp_path, "twin", BELOW)
    text = reviewed(tmp_path, *contents, tables_only=["twin"])
    assert "Objection 3 holds." in text
    assert "0.00030" not in text
    assert "those of twin, which the text leaves out" in text
    assert (tmp_path / "review/experiments.json").read_text() == '["a", "twin"]'


def test_a_long_list_of_experiments_is_counted(tmp_path):
    ends = dict.fromkeys("abcd", ABOVE) | {"e": BELOW}
    audits = [Audit.load(save_audit(tmp_path, *pair)) for pair in ends.items()]
    said = standings("objection_3", audits)
    assert said == "holds in 4 of the 5 experiments; does not hold on e"


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_a_users_text_stays_text_in_the_page_and_the_pdf(tmp_path):
    assert AWKWARD in reviewed(tmp_path, save_audit(tmp_path, "a", caveat=AWKWARD))
    printed = subprocess.check_output(["pdftotext", tmp_path / "review/review.pdf", "-"], text=True)
    assert AWKWARD in printed
    assert FLATTERED in " ".join(printed.split())


def test_a_wide_table_is_folded_with_every_column_and_its_rows_names(tmp_path):
    numbers = {f"measure{k}{end}": [k + 0.123] for k in range(12) for end in ("", "_low", "_high")}
    audit = Audit.load(save_audit(tmp_path, "a", rows={"system": ["elo"]} | numbers))
    html = render("report.html.jinja", {"audit": audit, "config": ""})
    blocks = [Markup(b.replace("<", " <")).striptags().split() for b in re.findall(BLOCK, html)]
    assert len(blocks) > 1
    assert all((block[0], block[-1]) == ("System", "High") for block in blocks)
    assert sum(len(block) - 1 for block in blocks) == len(numbers)


def test_a_term_is_defined_once_with_the_terms_of_its_definition():
    glossary = Glossary()
    assert {"glickman-ep", "EP"} == set(glossary.first_used("<code>glickman-ep</code>"))
    assert list(glossary.first_used("glickman-ep has an RMS error")) == ["RMS"]
    assert list(glossary.first_used("<td>match</td><td>RPS</td><td>1</td>")) == ["RPS"]


@pytest.mark.parametrize(
    ("outcome", "causes", "ending"),
    [
        ("yes", ["single step"] * 2, " (main cause: stopping after one step)."),
        ("yes", ["override", "luck"], " (main causes: the score of ½ and luck)."),
        ("no", ["override"] * 2, " points."),
    ],
)
def test_a_material_error_is_said_with_its_main_cause(tmp_path, outcome, causes, ending):
    claim = Claim("objection_3", "flatter", {"yes": "it is off", "no": "it is near"}, "{} points")
    audits = []
    for name, cause in zip("ab", causes, strict=True):
        contents = save_audit(tmp_path, name)
        traced = {"outcome": outcome, "measure": f"RMS; main cause: {cause}; material at 5"}
        for file in contents.parent.glob("verdicts/*.json"):
            file.write_text(json.dumps([saved | traced for saved in json.loads(file.read_bytes())]))
        audits.append(Audit.load(contents))
    assert claim.sentences(audits).endswith(ending)
