"""Deciding which stars, underscores and bars are markup. Sums, footnotes and censored words are not."""

from collections import defaultdict

from potra.formats.posts.tokens import Kind, Style, Token

_STYLES = {"*": Style.ITALIC, "_": Style.ITALIC, "**": Style.BOLD, "__": Style.BOLD, "||": Style.SPOILER}


def pair_marks(tokens: list[Token]) -> list[Token]:
    """Turn each pair of marks into an opening and a closing. Only a spoiler may run on past its paragraph."""
    alike: dict[tuple[str, int], list[int]] = defaultdict(list)
    paragraph = 0
    for place, token in enumerate(tokens):
        paragraph += token.kind is Kind.PARAGRAPH
        if token.kind is Kind.MARK and not _is_inside_word(token):
            alike[token.typed, 0 if token.typed == "||" else paragraph].append(place)
    for places in alike.values():
        _pair_alike(tokens, places)
    return tokens


def _pair_alike(tokens: list[Token], places: list[int]) -> None:
    opened = None
    for place, following in zip(places, [*places[1:], None], strict=True):
        mark = tokens[place]
        if opened is not None and place > opened + 1 and _closes(mark, tokens[following] if following else None):
            tokens[opened].kind, mark.kind = Kind.OPEN, Kind.CLOSE
            tokens[opened].style = mark.style = _STYLES[mark.typed]
            opened = None
        elif following and _opens(mark, in_one_word=following == place + 2 and tokens[place + 1].typed.isalpha()):
            opened = place


def _is_inside_word(mark: Token) -> bool:
    """Return whether a mark is inside a word or a sum, as in snake_case and 2*3."""
    if mark.typed[0] == "_":
        return mark.before.isalnum() and mark.after.isalnum()
    return mark.typed == "*" and mark.before.isdigit() and mark.after.isdigit()


def _opens(mark: Token, in_one_word: bool) -> bool:
    if mark.typed == "||":
        return True
    if mark.typed == "**":
        return mark.run == 2 or not (mark.before.isalnum() and _only_closes(mark))  # not as in "p*** madre"
    if mark.before.isalnum() and (mark.after.isalnum() or mark.typed != "*"):
        return in_one_word
    return bool(mark.after.strip()) and not _only_closes(mark)


def _closes(mark: Token, following: Token | None) -> bool:
    """Return whether a mark closes. A stray space before it is forgiven, unless a better closing comes next."""
    if mark.typed in ("||", "**") or mark.before.strip():
        return True
    return bool(mark.before) and not (following and _only_closes(following))


def _only_closes(mark: Token) -> bool:
    return bool(mark.before.strip()) and (not mark.after.strip() or (mark.before.isalnum() and mark.after in ",.;:?!)"))
