"""Text that some program encoded twice, and files that are easily taken for another encoding."""

import subprocess
import sys

import pytest

from potra.formats import read_fanhunter_sheet
from tests.formats.roster.saving import book_of, first, saved


@pytest.mark.parametrize("name", ["María la Tía", "Álvaro", "Íñigo", "Begoña", "Sor “Pía” — €", "Voilà tú"])
def test_a_garbled_name_is_mended_in_a_sheet_a_csv_and_a_workbook(name):
    garbled = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in name.encode())
    assert read_fanhunter_sheet(f"Nombre: {garbled}\nSigilo 2").sheet.name == name
    assert first(f"Personaje;FUE;CON;DES;Gominolas\n{garbled};1;2;2;10\nMauro;1;2;2;10\n".encode()).name == name
    assert first(saved(book_of([["Nombre", "FUE"], [garbled, 1]]))).name == name


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("end", ["", "\n"])
def test_ornaments_do_not_hide_the_encoding(encoding, end):
    text = f"{'=' * 40}\nNombre: Peña\n{'-' * 40}\nMúsculos .... 2{end}"
    assert read_fanhunter_sheet(text.encode(encoding)).sheet.name == "Peña"


def test_an_ordinary_sheet_does_not_wait_for_the_mender_to_load():
    code = "import sys, potra.formats as f; f.read_fanhunter_sheet(b'M\\xfasculos 2'); print('ftfy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "False"
