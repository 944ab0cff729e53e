"""A game's archive as a download."""

from tempfile import TemporaryFile

from django.http import FileResponse
from django.utils.text import slugify

from potra.table.archive.exporting import export_game
from potra.table.core.viewer import Viewer


def download(viewer: Viewer) -> FileResponse:
    """Return the game's archive as a file to save. Only a master may have it."""
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        export_game(viewer, file)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{slugify(viewer.game.name)[:60] or 'game'}.potra.zip")
