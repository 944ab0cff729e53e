import shutil
import subprocess
from pathlib import Path

import potra as package
from tests.support.running import POTRA, environment, potra

LATER = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("table", "{last}")]
    operations = [migrations.AddField("account", "later", models.IntegerField(db_default=7))]
"""


def test_a_later_version_backs_up_before_migrating_and_restores_an_older_backup(tmp_path):
    later = shutil.copytree(Path(package.__file__).parent, tmp_path / "later" / "potra")
    migrations = later / "table" / "migrations"
    (migrations / "9999_later.py").write_text(LATER.format(last=max(migrations.glob("0*.py")).stem))
    upgraded = {"PYTHONPATH": str(later.parent)}
    data = tmp_path / "data"
    potra("admin", "token", "marta", "--data", data)
    assert not (data / "backups").exists()

    command = [*POTRA, "admin", "login", "marta", "--data", data]
    said = subprocess.run(
        command, env=environment(**upgraded), capture_output=True, encoding="utf-8", check=True
    ).stderr
    (backup,) = (data / "backups").iterdir()
    assert backup.name in said
    assert "newer Potra" in potra("admin", "login", "marta", "--data", data)[1]["error"]["message"]

    for name, version in (("back", {}), ("forward", upgraded)):
        assert potra("admin", "restore", backup, "--data", tmp_path / name, **version)[0] == 0
        assert potra("admin", "login", "marta", "--data", tmp_path / name, **version)[0] == 0
