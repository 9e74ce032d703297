"""Runs Schemathesis against a local server, and checks that it reached each route's success."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from smoke.client import Api, CheckError, expect, routes_of

from .cognito import UserPool
from .keys import new_key_and_digest
from .ministack import emulated_aws
from .processes import LOOPBACK, free_ports, serving

# The API takes "4" for 4 and any letter case on purpose, and refuses moves that fit the schema
# but not the rules, so the checks of which input is accepted do not apply.
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)


def check(puzzlebox: Path, seed: int, pool: UserPool) -> None:
    expect(puzzlebox.is_file(), f"there is no {puzzlebox}; run `cargo build` first")
    [port] = free_ports(1)
    url = f"http://{LOOPBACK}:{port}"
    serve: list[str | Path] = [puzzlebox.resolve(), "serve", "--memory", f"--port={port}"]
    serve += [f"--oidc-issuer={pool.issuer}", f"--oidc-audience={pool.client_id}"]
    operator = {"PUZZLEBOX_OPERATOR_KEY": new_key_and_digest()[0]}
    with (
        serving([*serve, "--games-per-hour=100000"], port, os.environ | operator),
        tempfile.TemporaryDirectory() as folder,
    ):
        # From a file, because Schemathesis skips the route that it loaded the document from.
        document = Api(url).send("GET /openapi.json")
        Path(folder, "openapi.json").write_text(document.text, encoding="utf-8")
        successes = Path(folder, "successes")
        successes.touch()
        settings = {
            "SCHEMATHESIS_HOOKS": "checks.contract_hooks",
            "CONTRACT_URL": url,
            "CONTRACT_POOL": f"{pool.pool_id} {pool.client_id}",
            "CONTRACT_SUCCESSES": str(successes),
            **operator,
        }
        command: list[str | Path] = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            "openapi.json",
            f"--url={url}",
            f"--checks={','.join(CHECKS)}",
            "--phases=examples,coverage,fuzzing",
            "--max-examples=60",
            f"--seed={seed}",
            "--generation-database=none",
            "--suppress-health-check=all",
            "--request-timeout=60",
            "--warnings=off",
            "--no-color",
        ]
        done = subprocess.run(command, cwd=folder, env=os.environ | settings, check=False)
        expect(done.returncode == 0, "Schemathesis found a fault")
        reached = successes.read_text().splitlines()
    routes = routes_of(document.json())
    expect(routes <= set(reached), f"never answered 2xx: {sorted(routes - set(reached))}")
    print(f"All {len(routes)} routes answered 2xx, {len(reached)} times in all.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="infra/check-contract", description=__doc__)
    parser.add_argument("puzzlebox", type=Path)
    parser.add_argument("seed", type=int, nargs="?", default=1)
    parser.add_argument("--ministack", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    try:
        with emulated_aws(arguments.ministack):
            check(arguments.puzzlebox, arguments.seed, UserPool.create())
    except CheckError as failure:
        sys.exit(f"Failed: {failure}")
