"""What annulling or cancelling would give back."""

from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Call, EntryOut, Named, find
from potra.table import refund_preview
from potra.table.models import Entry

router = Router(tags=["scenes"])


class RefundAmount(BaseModel):
    character: Named
    resource: str = Field(description="`potra`, `sweets`, `luck_sweets` or `hit_points`.")
    amount: int


class RefundOut(BaseModel):
    returned: list[RefundAmount]
    not_returned: list[RefundAmount] = Field(
        description="A recount, a correction, healing or a closed day has set these balances since."
    )
    also_undone: list[EntryOut] = Field(description="What follows from it, such as the next round after a tie.")


def _amount(amount: refund_preview.Amount) -> dict[str, Any]:
    character = {"id": amount.character.id, "name": amount.character.name}
    return {"character": character, "resource": amount.kind, "amount": amount.amount}


@router.get("/entries/{id}/refund", response=RefundOut)
def preview_refund(request: Call, id: str) -> Any:
    """For a master: what annulling or cancelling the entry would give back just now, and what it would not."""
    refund = refund_preview.preview(*find(request, Entry, id))
    return {
        "returned": list(map(_amount, refund.returned)),
        "not_returned": list(map(_amount, refund.not_returned)),
        "also_undone": refund.also_undone,
    }
