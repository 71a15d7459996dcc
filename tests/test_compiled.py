import os
import subprocess
import sys

WIDEN = """
import sys
import numpy as np
from halfpoint.systems.glickman import Glickman
from halfpoint.systems.glickman.joint import GlickmanEP

systems = Glickman(), GlickmanEP()
for system in (systems[int(k)] for k in sys.argv[1]):
    state = np.ones(3, system.record)
    state["variance"] = 0.1
    widened = system.widen(state)
    assert widened.dtype == state.dtype
    assert np.allclose(widened["variance"], 0.1 + system.tau**2)
"""


def test_kernels_cached_by_separate_jobs_keep_their_records_apart(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    for systems in ("0", "1", "01", "10"):
        subprocess.run([sys.executable, "-c", WIDEN, systems], env=environment, check=True)


def test_a_cached_kernel_is_renewed_when_code_that_it_calls_changes(tmp_path):
    sources = {
        "outer": "from middle import g\n@kernel\ndef f(): return g()\nprint(f())",
        "middle": "from deep import h\n@inner\ndef g(): return h()",
    }
    for value in ("1", "20"):
        sources["deep"] = f"@inner\ndef h(): return {value}"
        for name, source in sources.items():
            header = "from halfpoint.compiled import inner, kernel\n"
            (tmp_path / f"{name}.py").write_text(header + source)
        command = [sys.executable, "-c", "import outer"]
        assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() == value
