"""Changing or cancelling a check that waits, for everyone who was asked for it."""

from typing import Any

from ninja import Router
from pydantic import Field

from potra.api.common.calls import Body, Call, Written, caller, view_as_written
from potra.api.scenes import NO_REASON, CancelIn
from potra.table.fanhunter import pending_checks

router = Router(tags=["fanhunter"])


class TextsIn(Body):
    success_text: str | None = Field(None, description="Absent leaves it as it is.")
    failure_text: str | None = None
    version: int | None = Field(None, description="The check's `texts_version`: 409 `edit_conflict` if out of date.")


@router.post("/checks/{id}/texts", response=Written)
def edit_outcome_texts(request: Call, id: str, body: TextsIn) -> Any:
    """Until it is rolled, and for all who were asked with it and have yet to roll. No player can tell."""
    return view_as_written(pending_checks.edit_outcome_texts(caller(request), id, **body.model_dump()))


@router.post("/checks/{id}/cancel-all", response=Written)
def cancel_check_for_all(request: Call, id: str, body: CancelIn = NO_REASON) -> Any:
    """For all who were asked with it and have yet to roll."""
    return view_as_written(pending_checks.cancel_for_all(caller(request), id, reason=body.reason))
