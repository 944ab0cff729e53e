"""Words for what goes wrong in a sheet, or in the file that holds it."""

from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop, ngettext
from potra.wording.phrases import Reasons, excerpt, suggestion, with_excerpts, with_limit

REASONS: Reasons = {
    "file_too_large": lambda facts: _("That is more than {limit} KB, which is the limit.").format(
        limit=facts["limit"] // 1024
    ),
    "too_many_lines": with_limit(gettext_noop("A sheet can have up to {limit} lines. Keep the story elsewhere.")),
    "too_many_numbers": with_limit(gettext_noop("A sheet can have up to {limit} numbers and labels.")),
    "too_many_words": with_limit(
        gettext_noop("A sheet can have up to {limit} words and signs. Keep the story elsewhere.")
    ),
    "too_many_traits": with_limit(gettext_noop("A character can have up to {limit} traits, modifiers and weapons.")),
    "too_many_counters": with_limit(gettext_noop("A character can have up to {limit} counters.")),
    "not_text": gettext_noop(
        "This is not a text file that Potra can read. Save it as plain text (.txt) in UTF-8, or paste its text."
    ),
    "document_not_text": gettext_noop(
        "This file is {format}, not plain text. Save it as plain text (.txt), or paste its text."
    ),
    "empty_sheet": gettext_noop(
        "The sheet is empty. Write a name and a trait on each line, such as “Nombre: Chispas” and “Sigilo 2”."
    ),
    "trait_without_name": gettext_noop("A trait needs a name."),
    "trait_twice": gettext_noop("“{name}” is on the sheet twice. Keep only one."),
    "two_levels": gettext_noop("{name} is {level} here, but {first_level} on line {first_line}. Keep only one."),
    "wrong_game": gettext_noop(
        "{name} is {level}, but levels run from 0 to 4. This looks like a sheet for {game}, the other game."
    ),
    "other_game": gettext_noop("This looks like a sheet for {game}, the other game."),
    "missing_name": gettext_noop("The sheet has no name. Add a line such as “Name: Chispas”."),
    "name_from_title": gettext_noop("“{name}” is taken as the name. If it is not, add a line such as “Name: Chispas”."),
    "missing_pool": gettext_noop("The sheet gives no potra, so it is 0. Add a line such as “Potra 6”."),
    "missing_bag": gettext_noop("The sheet gives no sweets, so the bag is 0. Add a line such as “Gominolas 9”."),
    "pool_over_full": gettext_noop(
        "Potra {left}/{full} is read as {left} left of {full}. If it is the other way round, swap them."
    ),
    "pupas_over_full": gettext_noop(
        "Pupas {left}/{full} is read as {left} left of {full}. If it is the other way round, swap them."
    ),
    "weapon_not_understood": with_excerpts(
        gettext_noop("“{text}” is kept as a note. To attack with it, write it like “Bat 1d6+2 (long)”.")
    ),
    "dice_as_level": with_excerpts(
        gettext_noop("“{text}” is read as a skill. If it is a weapon, add its kind: “Rifle 2d6 (ranged)”.")
    ),
    "taken_as_modifier": gettext_noop("“{name}” has a sign, so it is read as a modifier and not as a skill."),
    "several_numbers": with_excerpts(
        gettext_noop("“{text}” has more than one number, and is read as “{name}” at {level}. If not, leave just one.")
    ),
    "level_from_table": with_excerpts(
        gettext_noop("“{text}” is read as “{name}” at {level}. If not, give the header “Level” to the right column.")
    ),
    "taken_as_counter": with_excerpts(
        gettext_noop("“{text}” is too high for a level, so it is read as a counter and not as a skill.")
    ),
    "high_level": with_excerpts(
        gettext_noop("“{text}” is read as a trait, although that is a very high level. A counter goes under Counters.")
    ),
    "line_not_understood": with_excerpts(gettext_noop("“{text}” was not understood, and is kept as a note.")),
    "more_not_understood": lambda facts: ngettext(
        "{count} more line was not understood, and is kept as a note.",
        "{count} more lines were not understood, and are kept as notes.",
        facts["count"],
    ).format_map(facts),
    "trait_not_on_sheet": lambda facts: (
        _("The sheet has no “{name}”.").format(name=excerpt(facts["name"])) + suggestion(facts["hint"])
    ),
}
