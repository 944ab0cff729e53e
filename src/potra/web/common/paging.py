"""Long lists, a page at a time."""

from django.http import HttpRequest


def page_number(request: HttpRequest) -> int:
    """Return the page asked for, or the first if that is no number."""
    typed = request.GET.get("page", "")
    return max(1, int(typed)) if typed.isascii() and typed.isdigit() and len(typed) < 9 else 1
