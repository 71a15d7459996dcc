"""Conclusions in words. A study's `claims.toml` has a clause for each outcome of a verdict."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from halfpoint.output.numbers import number
from halfpoint.pipeline.records.verdicts import INCONCLUSIVE
from halfpoint.pipeline.shipped import PACKAGE
from halfpoint.review.audit import OUR_METHODS, Audit, Finding

HOLDS, FAILS, UNDECIDED = "holds", "does not hold", "undecided"
OBJECTIONS = ("objection_1", "objection_2", "objection_3")
CAUSES = {  # the rungs of the ladder of approximations, as they are called in a sentence
    "override": "the score of ½",
    "single step": "stopping after one step",
    "mode for mean": "taking the mode for the mean",
    "two nodes": "the two quadrature nodes",
    "opponents at priors": "holding opponents at their priors",
}


@dataclass(frozen=True)
class Claim:
    """One question of a study, and what is said on each answer."""

    target: str
    question: str  # a regular expression for the verdicts' questions
    says: dict[str, str]  # by outcome; the first is also what an undecided one leaves open
    size: str  # the words around the number, as in "{} nats a game"; it may name the {threshold}
    heading: str = ""  # of its column, when experiments stand side by side
    shared: bool = False  # it uses no experiment's games, so any one experiment speaks for all
    objection_holds_if: str = ""
    in_answer: bool = False

    def finding(self, audit: Audit) -> Finding | None:
        """Of several verdicts, the highest above the threshold, else open, else of them all."""
        judged = audit.chapters[self.target].findings if self.target in audit.chapters else []
        found = [finding for finding in judged if re.search(self.question, finding.question)]
        above = [f for f in found if f.low is not None and f.low > f.threshold]
        undecided = [f for f in found if f.outcome == INCONCLUSIVE]
        return max(above or undecided or found, key=lambda f: f.estimate or 0, default=None)

    def findings(self, audits: Sequence[Audit]) -> list[tuple[Audit, Finding]]:
        """The verdict of each experiment that has one, or of the first if they all share it."""
        found = [(audit, finding) for audit in audits if (finding := self.finding(audit))]
        return found[:1] if self.shared else found

    def clause(self, outcome: str) -> str:
        """What an outcome means."""
        if outcome == INCONCLUSIVE:
            return f"it is undecided whether {next(iter(self.says.values()))}"
        return self.says[outcome]

    def sentences(self, audits: Sequence[Audit], numbers: bool = True) -> str:
        """The conclusion and where it was reached, and then where it was not."""
        found = {audit.label: finding for audit, finding in self.findings(audits)}
        if not found:
            return ""
        outcomes = {label: finding.outcome for label, finding in found.items()}
        (first, place), *others = _places(outcomes, [*self.says, INCONCLUSIVE]).items()
        alike = {o: [f for f in found.values() if f.outcome == o] for o in outcomes.values()}

        text = self.clause(first)
        if len(audits) > 1 and not self.shared:
            text = f"{place}, {text}"
        if numbers:
            threshold = f"{alike[first][0].threshold:,g}"
            text += ": " + self.size.format(_size(alike[first]), threshold=threshold)
            text += _main_cause(alike[first]) if first == "yes" else ""
        exceptions = " and ".join(
            f"is {UNDECIDED if outcome == INCONCLUSIVE else 'not so'} {place}"
            + f" ({_size(alike[outcome], interval=False)})" * numbers
            for outcome, place in others
        )
        return f"{_capital(text)}." + f" That {exceptions}." * bool(others)


@cache
def claims(target: str) -> dict[str, Claim]:
    """A study's claims, by name. A study need have none."""
    path = PACKAGE / "studies" / target / "claims.toml"
    entries = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
    return {name: Claim(target, **entry) for name, entry in entries.items()}


def standing(target: str, audit: Audit) -> str:
    """An objection holds if one deciding verdict says so, and fails only if they all deny it."""
    if _upholding(target, audit):
        return HOLDS
    found = (claim.finding(audit) for claim in claims(target).values() if claim.objection_holds_if)
    outcomes = [finding.outcome for finding in found if finding]
    return FAILS if outcomes and INCONCLUSIVE not in outcomes else UNDECIDED


def answer(target: str, audit: Audit) -> str:
    """The few sentences that go with an objection's `standing`, with one that upholds it."""
    shown = [claim for claim in claims(target).values() if claim.in_answer]
    shown += [claim for claim in _upholding(target, audit)[:1] if claim not in shown]
    return " ".join(filter(None, (claim.sentences([audit]) for claim in shown)))


def _upholding(target: str, audit: Audit) -> list[Claim]:
    found = ((claim, claim.finding(audit)) for claim in claims(target).values())
    return [claim for claim, f in found if f and f.outcome == claim.objection_holds_if]


def standings(target: str, audits: Sequence[Audit]) -> str:
    """Whether an objection holds, and where if the experiments differ: `holds on a, and ...`."""
    found = {audit.label: standing(target, audit) for audit in audits if target in audit.chapters}
    if set(found.values()) == {HOLDS}:
        return HOLDS
    places = _places(found, [HOLDS, FAILS, UNDECIDED]).items()
    said = (f"{'is ' * (outcome == UNDECIDED)}{outcome} {place}" for outcome, place in places)
    return "; ".join(said) or "was not tested"


def _places(outcomes: Mapping[str, str], order: Sequence[str]) -> dict[str, str]:
    """Where each outcome was found. The longest list of experiments, if long, is only counted."""
    groups = {o: [name for name in outcomes if outcomes[name] == o] for o in order}
    places = {outcome: f"on {listed(names)}" for outcome, names in groups.items() if names}
    commonest = max(groups, key=lambda outcome: len(groups[outcome]))
    if (count := len(groups[commonest])) > 3:
        share = "all" if count == len(outcomes) else f"{count} of the"
        places[commonest] = f"in {share} {len(outcomes)} experiments"
    return places


def listed(names: Iterable[str]) -> str:
    """As in `a, b and c`."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def _size(findings: Sequence[Finding], interval: bool = True) -> str:
    """One verdict's estimate with its interval, or the range of several estimates."""
    sizes = [(f.estimate, f.noise) for f in findings if f.estimate is not None]
    if not sizes or (interval and len(sizes) == 1):
        return findings[-1].value
    if any(size < noise for size, noise in sizes if noise):
        return f"up to {number(max(map(max, sizes)))}"
    return " to ".join(dict.fromkeys([number(min(sizes)[0]), number(max(sizes)[0])]))


def _main_cause(findings: Sequence[Finding]) -> str:
    """An update's error is not all the single step's, so a verdict that traces it says whose."""
    named = [cause for f in findings for cause in re.findall("main cause: ([^;]+)", f.measure)]
    causes = [CAUSES.get(cause, cause) for cause in dict.fromkeys(named)]
    return f" (main cause{'s' * (len(causes) > 1)}: {listed(causes)})" if causes else ""


def _capital(text: str) -> str:
    """A system's name, such as halfpoint, and a Greek letter stay as they are."""
    keep = OUR_METHODS.match(text) or not text[0].isascii()
    return text if keep else text[0].upper() + text[1:]
