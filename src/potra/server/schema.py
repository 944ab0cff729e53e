"""Which migrations a database has had, and giving it the rest."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from potra.server.environment import cannot_start
from potra.wording.catalogue import gettext as _

APP = "table"


def applied() -> list[str]:
    """Return the migrations that the database has had. Refuse it, untouched, if a newer version wrote it."""
    names = sorted(name for app, name in MigrationRecorder(connection).applied_migrations() if app == APP)
    must_be_known(names)
    return names


def must_be_known(names: Collection[str]) -> None:
    """Refuse data that has had a migration which this version lacks."""
    if not _known().issuperset(names):
        raise cannot_start(_("This data was written by a newer Potra, so it has not been touched. Upgrade first."))


def is_current() -> bool:
    """Return whether the database has had every migration."""
    return set(applied()) == _known()


def migrate(as_far_as: Collection[str] | None = None) -> None:
    """Apply all the migrations, or only up to the last of `as_far_as`."""
    executor = MigrationExecutor(connection)
    executor.migrate([(APP, max(as_far_as))] if as_far_as else executor.loader.graph.leaf_nodes())


def models_after(names: Collection[str]) -> list[type[Model]]:
    """Return the models as those migrations left them, which may not be as the code has them now."""
    state = MigrationLoader(None).project_state((APP, max(names)))
    return list(state.apps.get_app_config(APP).get_models(include_auto_created=True))


def _known() -> set[str]:
    return {name for app, name in MigrationLoader(None).disk_migrations if app == APP}
