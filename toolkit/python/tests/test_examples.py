import re
import subprocess
import sys
from pathlib import Path

import numpy as np

import reversi_engine as rv

PACKAGE = Path(__file__).parents[1]


def run(name, *args, folder):
    command = [sys.executable, PACKAGE / "examples" / name, *args]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def test_the_probes_targets_belong_to_its_tokens(tmp_path):
    run("probe_data.py", "--games", "60000", folder=tmp_path)
    data = np.load(tmp_path / "probe-data" / "validation.npz")
    assert len(data["tokens"]) == 6000
    assert (
        rv.replay(rv.from_tokens(data["tokens"]))[:, 19].relative == data["targets"][:, 1]
    ).all()


def test_the_trained_policy_beats_a_random_player(tmp_path):
    elo = re.search(r"against random: .*: (\S+) Elo", run("train_policy.py", folder=tmp_path))
    assert int(elo[1]) > 200


def test_the_manuals_code_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games.pgn").write_text("1. F5 D6 *")
    manual = (PACKAGE.parents[1] / "docs" / "python.md").read_text("utf-8")
    blocks, names = re.findall(r"```python\n(.*?)```", manual, re.DOTALL), {}
    for block in blocks:
        exec(block, names)  # noqa: S102
    assert names["result"].games == 200
