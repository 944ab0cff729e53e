"""Telling a trait from a sentence that happens to hold a number."""

import re

from potra.formats.sheets.trait_lists import ListItem

_VERBS = re.compile(
    r"\b(?:tiene|tengo|tenía|tuvo|vive|vivo en|vivía|nació|nací|nacid[oa]|murió|es|soy|fue|fui|está|estuvo|"
    r"hay|lleva|llevo|"
    r"mide|pesa|debe|debo|puede|puedo|gana|ganó|perdió|cuesta|quedan?|sabe|odia|gustan?|cumple|hace|trabaja|suma|gasta|"
    r"necesita|se|me|le|mis?|sus?|has|have|had|is|was|am|are|lives|lived|born|owes|can|carries|costs|my|his|her)\b"
)
_OPENERS = re.compile(
    r"(?:el|la|los|las|una?|en|desde|con|por|para|solo|sólo|no|si|ver|the|an?|in|since|he|she|i|see) "
)
_LAST_WORDS = re.compile(
    r" (?:a|al|de|del|en|el|la|los|las|un|unos|unas|con|por|para|desde|hasta|entre|sobre|y|o|que|cada|número|nº|"
    r"the|of|in|at|to|on|for|with|since|and|or|by|about)$"
)
_ADDRESS = re.compile(r"://|www\.|@|~~|[?!]\s|\w{4}\. ")
_YEARS = range(1800, 2200)


def reads_as_prose(item: ListItem, *, expected: bool) -> bool:
    """Return whether `item` looks like part of a sentence. The test is laxer where traits are `expected`."""
    name = item.name
    if item.runs_on or not any(map(str.isalpha, name)) or _ADDRESS.search(name):
        return True
    if len(item.number) == 4 and item.number.isdigit() and int(item.number) in _YEARS:
        return True
    words = name.split()
    if len(words) > 5 + 3 * expected + 2 * item.linked:
        return True
    if expected and item.linked:
        return False
    sentence = (name[0].lower() + name[1:]).partition("(")[0]
    if _VERBS.search(sentence) or (not item.linked and _LAST_WORDS.search(name)):
        return True
    numbered = words[0].isdigit()
    return not expected and (":" in name or numbered or bool(_OPENERS.match(sentence) and not item.linked))
