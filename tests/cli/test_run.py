import json
import os
import signal
import subprocess
import sys
import time

import pytest
from fake_servers import HANG, FakeServer, Http, Say, echo


@pytest.fixture
def suite(write):
    rows = "".join(f"ECHO:{n},{n}\n" for n in range(6))
    write("cases.csv", f"input,reference\n{rows}")
    return write("suite.yaml", "cases: cases.csv\nmodels: [openai/m]\ngraders: [exact]\n")


def spawn(server, *args):
    return subprocess.Popen(
        [sys.executable, "-m", "saiten", *map(str, args)],
        env=os.environ | {"OPENAI_BASE_URL": server.url},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_summary_shows_counts_reasons_and_how_columns_were_read(cli, write):
    write("a.csv", "問題,模範解答,解答\n犬,dog,dog\n猫,cat,[bold]\x1b[2Jrat\n")
    done = cli("grade", "a.csv", "-g", "exact", "--min-score", "0.9")
    assert done.exit_code == 1
    assert "exact 0.500" in " ".join(done.stdout.split())
    for expected in ("unsure", r"[bold]\x1b[2Jrat", "answer = 解答", "Gate failed"):
        assert expected in done.stdout
    assert "\x1b" not in done.stdout
    assert "◯ 1  dog" in cli("grade", "a.csv", "-g", "exact", "--show").stdout
    assert "1 pass, 1 fail, 0 unsure, 0 error" in cli("runs").stdout


def test_json_stands_alone_whatever_user_code_prints(cli, write):
    write("g.py", "print('loading')\ndef g(case, answer):\n    print('noise')\n    return 0.25")
    write("a.csv", "mine\nx\n")
    done = cli("grade", "a.csv", "-g", "python:g.py:g", "--column", "answer=mine", "--json")
    assert json.loads(done.stdout)["results"][0]["score"] == 0.25


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("run nowhere.yaml", "nowhere.yaml: No such file"),
        ("grade cases.csv -g exact", "--column answer=HEADER"),
        ("run suite.yaml", "OPENAI_API_KEY"),
        ("run suite.yaml -j 0", "concurrency"),
        ("run suite.yaml --param hot", "KEY=VALUE"),
        ("run suite.yaml -o out.pdf", ".jsonl"),
        ("run suite.yaml --lang fr", "Unknown language"),
    ],
)
def test_bad_usage_is_one_line_and_status_2(cli, suite, args, cause):
    done = cli(*args.split())
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_bad_key_stops_the_run_and_reaches_no_file(cli, suite, write, tmp_path, monkeypatch):
    key = "sk-test-0123456789abcdef"
    monkeypatch.setattr(os, "environ", dict(os.environ))
    with FakeServer(echo, Http(401, {"error": {"message": f"Wrong key {key}"}})) as server:
        env = write(".env", f"OPENAI_API_KEY={key}\nOPENAI_BASE_URL={server.url}\n")
        done = cli("run", suite, "-j", 1)
    assert (done.exit_code, len(server.requests)) == (2, 2)
    assert server.requests[0].headers["authorization"] == f"Bearer {key}"
    env.unlink()
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert key not in done.stderr and key.encode() not in stored


def test_another_address_or_token_limit_asks_again(cli, suite, monkeypatch):
    with FakeServer(Say("0", stop="length")) as first, FakeServer() as second:
        monkeypatch.setenv("OPENAI_BASE_URL", first.url)
        statuses = [
            cli("run", suite, "--param", f"max_tokens={limit}").exit_code for limit in (5, 5, 50)
        ]
        monkeypatch.setenv("OPENAI_BASE_URL", second.url)
        statuses.append(cli("run", suite, "--param", "max_tokens=5").exit_code)
    assert (statuses, len(first.requests), len(second.requests)) == ([3, 3, 3, 0], 12, 6)


def test_a_dry_run_estimates_and_a_budget_stops_and_resumes(cli, suite, write):
    with FakeServer() as server:
        model = (
            f"{{model: openai/m, base_url: '{server.url}', price: {{input: 100000, output: 0}}}}"
        )
        write(suite, f"cases: cases.csv\nmodels: [{model}]\ngraders: [exact]\n")
        judged = cli(
            "run", suite, "--dry-run", "--json", "-g", "criterion:Ok?", "--judge", "ollama/j"
        )
        assert [each["asked"] for each in json.loads(judged.stdout)["spending"]] == [6, 6]
        assert server.requests == []
        stopped = cli("run", suite, "--max-cost", 4.5, "--min-score", 0.9)  # A dollar a call.
        assert (stopped.exit_code, len(server.requests)) == (3, 4)
        assert "Stopped at --max-cost" in stopped.stdout
        assert "2 calls to make, 4 stored" in cli("run", suite, "--dry-run").stdout
        resumed = cli("run", suite, "--max-cost", 4.5, "--json")
    [spent] = json.loads(resumed.stdout)["spending"]
    assert (resumed.exit_code, spent["cost"], spent["paid"]) == (0, 6, 2)


def test_an_unknown_price_is_shown_as_unknown_and_cannot_be_capped(cli, suite, monkeypatch):
    with FakeServer() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        assert "needs the price" in cli("run", suite, "--max-cost", 1).stderr
        assert "cost unknown" in cli("run", suite).stdout


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_repeats_only_the_call_in_flight(cli, suite, monkeypatch, stop):
    with FakeServer(echo, echo, echo, echo, HANG, echo) as server:
        process = spawn(server, "run", suite, "-j", 1)
        wait_until(lambda: len(server.requests) == 5)
        process.send_signal(stop)
        _, said = process.communicate(timeout=60)
        if stop == signal.SIGINT:
            assert (process.returncode, said.count("\n")) == (130, 1)
            assert "same command" in said
        assert "unfinished" in cli("runs").stdout
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        summary = json.loads(cli("run", suite, "--json").stdout)
    assert (len(server.requests), summary["results"][0]["pass"]) == (7, 6)
    assert summary["spending"][0]["input_tokens"] == 60


@pytest.mark.slow
def test_two_processes_share_a_new_store(cli, suite):
    with FakeServer() as server:
        both = [
            spawn(server, "run", suite, "--repeats", 40, "--model", f"openai/{m}") for m in "ab"
        ]
        said = [process.communicate(timeout=120)[1] for process in both]
    assert [process.returncode for process in both] == [0, 0], said
    assert [run["results"][0]["pass"] for run in json.loads(cli("runs", "--json").stdout)] == [
        240
    ] * 2


@pytest.mark.slow
def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "saiten", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "audit" in done.stdout and "typer" in imported
    assert imported.isdisjoint({"pydantic", "openai", "rich", "asyncio", "torch"})


def test_a_dry_run_needs_no_key_and_a_run_does(cli, suite):
    judged = ("-g", "criterion:Ok?", "--judge", "openai/j")
    planned = json.loads(cli("run", suite, *judged, "--dry-run", "--json").stdout)
    assert [each["asked"] for each in planned["spending"]] == [6, 6]
    assert cli("audit", suite, *judged, "--kinds", "empty", "--dry-run").exit_code == 0
    refused = cli("run", suite)
    assert refused.exit_code == 2
    assert "needs a key" in refused.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("-g", "number:tol=1"), "unknown key 'tol'"),
        (("--model", "some-model"), "Model: write 'some-model' as provider/name"),
    ],
)
def test_a_mistyped_flag_is_named_for_what_it_is(cli, suite, flags, message):
    result = cli("run", suite, "--dry-run", *flags)
    assert result.exit_code == 2
    assert message in result.stderr


def test_looking_at_a_folder_leaves_no_store_in_it(cli, suite, tmp_path):
    (tmp_path / "empty").mkdir()
    assert cli("runs", "--store", "empty").exit_code == 0
    assert cli("run", suite, "--dry-run", "--store", "empty").exit_code == 0
    assert not list((tmp_path / "empty").iterdir())
