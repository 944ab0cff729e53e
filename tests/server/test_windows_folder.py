import os

import pytest

from potra.server import windows_folder

NEW, OLD = ".potra", "AppData/Local/potra"
STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/potra"


@pytest.mark.parametrize(
    ("oldest_first", "found"),
    [
        ([], NEW),
        ([f"{OLD}/server.lock"], NEW),
        ([f"{OLD}/potra.sqlite3"], OLD),
        ([f"{OLD}/secret.key"], OLD),  # so that a lost database is reported, and not replaced by an empty one
        ([f"{STORE}/potra.sqlite3", f"{NEW}/server.lock"], STORE),
        ([f"{OLD}/potra.sqlite3", f"{STORE}/potra.sqlite3"], STORE),
        ([f"{STORE}/potra.sqlite3", f"{OLD}/potra.sqlite3"], OLD),
        ([f"{NEW}/potra.sqlite3", f"{OLD}/potra.sqlite3"], NEW),
    ],
)
def test_new_data_goes_outside_app_data_and_older_data_is_still_found(tmp_path, monkeypatch, oldest_first, found):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for age, name in enumerate(oldest_first):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1e9 + age, 1e9 + age))
    assert windows_folder.find(tmp_path / "AppData" / "Local") == tmp_path / found
    assert windows_folder.is_in_the_store(tmp_path / found) == (found == STORE)
