import subprocess
import sys

import pytest

from halfpoint.pipeline import calls


@pytest.fixture
def digest(tmp_path, monkeypatch):
    """Write modules into a package of their own, and hash the one named `step`."""
    monkeypatch.setattr(calls, "SOURCE", tmp_path)
    (tmp_path / "halfpoint").mkdir()

    def forget():
        for cached in (calls._syntax, calls._digest, calls._imports):
            cached.cache_clear()

    def digest(**modules):
        for name, code in modules.items():
            (tmp_path / f"halfpoint/{name}.py").write_text(code)
        forget()
        return calls.code_hash("halfpoint.step")

    yield digest
    forget()


@pytest.mark.parametrize(
    "importing",
    [
        "import halfpoint.near",
        "from halfpoint import near",
        "def late():\n    from halfpoint.near import x",
    ],
)
def test_the_hash_follows_imports_and_nothing_else(digest, importing):
    first = digest(step=importing, near="from halfpoint.far import x", far="x = 1", other="x = 1")
    assert digest(other="x = 2") == first
    assert digest(far="x  =  1  # the same") == first
    assert digest(far="x = 2") != first


def test_docstrings_change_no_hash(digest):
    bare = "class A:\n    x = 1\n    def f(self):\n        return 'text'\n"
    documented = "'M'\nclass A:\n    'A'\n    x = 1\n    'X'\n    def f(self):\n        'F'\n"
    assert digest(step=bare) == digest(step=documented + "        return 'text'")
    assert digest(step=bare) != digest(step=documented + "        return 'other text'")


def test_only_a_step_that_prints_the_note_depends_on_it():
    assert calls.describe_call("studies.paper.steps.write_table2", {}, "words")["settings"] == {}
    assert calls.describe_call("studies.paper.steps.write_table3", {}, "words")["settings"] == {
        "note": "words"
    }


def test_jobs_that_start_together_compile_a_kernel_once(tmp_path):
    (tmp_path / "kernels.py").write_text(
        "from halfpoint.compiled import kernel\n@kernel\ndef twice(x):\n    return 2 * x\n"
    )
    job = (
        "from numba.core import event; from halfpoint.pipeline import job\n"
        "from kernels import twice\n"
        "event.register('numba:compiler_lock', job.CompileLock(job.COMPILE_LOCK))\n"
        "print('ready', flush=True); input(); twice(1); print(len(twice.stats.cache_misses))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": tmp_path}
    jobs = [subprocess.Popen([sys.executable, "-c", job], **pipes) for _ in range(2)]
    assert [process.stdout.readline() for process in jobs] == ["ready\n"] * 2
    for process in jobs:
        print(file=process.stdin, flush=True)
    assert sorted(process.communicate()[0] for process in jobs) == ["0\n", "1\n"]
