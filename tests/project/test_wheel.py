import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx

from tests.support import needs
from tests.support.running import environment, serving

ROOT = Path(__file__).parents[2]


def test_a_wheel_installed_outside_the_checkout_serves_the_demo_in_spanish_and_prints_a_kit(tmp_path):
    uv = shutil.which("uv") or shutil.which("uv", path=str(ROOT / ".tools" / "uv" / "bin"))
    uv = uv or needs.missing("This test builds a wheel with uv, which is not on the PATH.")

    def run(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, env=environment(), capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    run(uv, "build", "--out-dir", tmp_path, cwd=ROOT)  # by way of the source archive, so that is tried too
    run(uv, "export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "-o", tmp_path / "pins.txt", cwd=ROOT)
    run(uv, "venv", "--python", sys.executable, "venv")
    run(uv, "pip", "install", "--python", "venv", "--constraint", "pins.txt", *tmp_path.glob("*.whl"))
    program = next((tmp_path / "venv").glob("*/potra*"))

    # With nothing on the PATH, and so no gettext.
    with serving(tmp_path / "data", "--demo", program=[program], PATH="", POTRA_LANG="es") as server:
        assert "Entra en la demo" in server.greeting
        _set_up, _master, player = server.links
        with httpx.Client(base_url=server.url, headers={"Accept-Language": "es"}, trust_env=False) as browser:
            page = browser.get(player).text
            form = dict(re.findall(r'name="(csrfmiddlewaretoken)" value="(\w+)"', page))
            home = browser.post(player, data=form, follow_redirects=True).text
            assert "La última tienda de cómics" in home
            assets = re.findall(r'"(/static/[^"]+)"', page)
            assert len(assets) > 4
            assert {browser.get(each).status_code for each in assets} == {200}

    run(program, "gominolas", "kit", shutil.copy(ROOT / "examples" / "reparto.csv", tmp_path), "-o", "kit.pdf")
    assert (tmp_path / "kit.pdf").read_bytes().startswith(b"%PDF")
