import subprocess
import sys


def test_no_request_that_the_schema_suggests_breaks_the_server(server, tmp_path):
    game = server.do(server.deal(7), "click")
    (tmp_path / "schemathesis.toml").write_text(
        f'[[operations]]\ninclude-path-regex = "commands|advice|review"\nparameters = {{ name = "{game["name"]}" }}\n'
    )
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    command += [f"{server.root}/openapi.json", "--header", f"Authorization: Bearer {server.key}"]
    command += ["--checks", "not_a_server_error,response_schema_conformance", "--phases", "examples,fuzzing"]
    command += ["--max-examples", "8", "--generation-deterministic", "--request-timeout", "120"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-4000:]
