"""Printing the kit and the poster."""

from ninja import Router

router = Router(tags=["gominolas: organising"])
