"""Words for a roster's columns, and for what goes wrong in it."""

from collections.abc import Sequence

from potra.gominolas import CHARACTERISTICS
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop, ngettext, pgettext
from potra.wording.phrases import Facts, Reasons, excerpt, join_names, with_excerpts, with_limit

_MOST_NAMED = 8


def column_letter(index: int) -> str:
    """Return the letters of the spreadsheet column at `index`, from 0: A to Z, then AA."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def role_name(role: str) -> str:
    """Return the words for a column's `Role`, for a list to choose from."""
    if role in CHARACTERISTICS:
        return str(role)
    return {
        "name": pgettext("a column holds", "Character's name"),
        "player": pgettext("a column holds", "Player"),
        "skill": pgettext("a column holds", "One skill's level"),
        "skills": pgettext("a column holds", "List of skills"),
        "modifier": pgettext("a column holds", "One modifier's value"),
        "modifiers": pgettext("a column holds", "List of modifiers"),
        "weapon": pgettext("a column holds", "One weapon's numbers"),
        "weapons": pgettext("a column holds", "List of weapons"),
        "value": pgettext("a column holds", "Value for the column before"),
        "marks": pgettext("a column holds", "Traits marked for fatigue"),
        "bag": pgettext("a column holds", "Sweets in the bag"),
        "pequis": pgettext("a column holds", "Pequis"),
        "notes": pgettext("a column holds", "Notes for the sheet"),
        "public": pgettext("a column holds", "Story, for everyone"),
        "player_story": pgettext("a column holds", "Story, for its player"),
        "masters": pgettext("a column holds", "Story, for the masters only"),
        "skip": pgettext("a column holds", "Skipped"),
    }[role]


def _first_few(things: Sequence[object]) -> str:
    """Join the first few of `things`, and count the rest."""
    names = [excerpt(each) for each in things[:_MOST_NAMED]]
    if more := len(things) - len(names):
        names.append(_("{count} more").format(count=more))
    return join_names(names)


def _in_roster(facts: Facts) -> str:
    from potra.wording.errors import explain  # which has this table among its own

    problem, row, column = explain(facts["problem"]), facts["row"], facts["column"]
    if column is None:
        return problem if row is None else _("Row {row}: {problem}").format(row=row, problem=problem)
    column = column_letter(column) + (f" ({excerpt(facts['header'], 40)})" if facts["header"] else "")
    if row is None:
        return _("Column {column}: {problem}").format(column=column, problem=problem)
    return _("Row {row}, column {column}: {problem}").format(row=row, column=column, problem=problem)


def _not_a_roster_file(facts: Facts) -> str:
    if facts["format"]:
        what = _("This file is {format}, and Potra cannot read a roster from it.").format_map(facts)
    else:
        what = _("This file is neither a spreadsheet nor text that Potra can read.")
    return what + " " + _("Save it as .xlsx or as CSV in UTF-8, or copy its cells and paste them.")


def _megabytes(message: str, facts: Facts) -> str:
    return message.format(limit=facts["limit"] // 1024**2)


REASONS: Reasons = {
    "in_roster": _in_roster,
    "roster_errors": lambda facts: "\n".join(_in_roster(each.facts) for each in facts["errors"]),
    # The file
    "roster_too_large": lambda facts: _megabytes(
        _("A roster can be up to {limit} MB. Remove pictures and spare tabs, or save just the cells as CSV."), facts
    ),
    "workbook_too_large": lambda facts: _megabytes(
        _("This workbook holds too much: the limit is {limit} MB unpacked. Save just the roster's tab, or a CSV."),
        facts,
    ),
    "roster_text_too_large": lambda facts: _megabytes(
        _("A roster's cells can hold up to {limit} MB of text. Remove long columns that play does not need."), facts
    ),
    "workbook_has_too_much": gettext_noop("This workbook holds too much. Save just the roster's tab, or a CSV."),
    "table_too_large": with_limit(
        gettext_noop(
            "A roster can have up to {limit} cells, counting the empty ones. Remove spare columns, or split it in two."
        )
    ),
    "too_many_rows": with_limit(gettext_noop("A roster can have up to {limit} rows, and this one has more.")),
    "too_many_columns": gettext_noop("A roster can have up to {limit} columns, and this one has more."),
    "too_many_cells": with_limit(gettext_noop("A roster can have up to {limit} filled cells. Remove spare columns.")),
    "lists_too_long": with_limit(
        gettext_noop(
            "A roster's lists of skills, modifiers and weapons can add up to {limit} characters. Split it in two."
        )
    ),
    "too_much_story": with_limit(
        gettext_noop(
            "A roster can have up to {limit} cells of story. Import some of its columns now, and the rest afterwards."
        )
    ),
    "not_a_roster_file": _not_a_roster_file,
    "workbook_locked": gettext_noop("This workbook has a password. Save a copy without it."),
    "workbook_damaged": gettext_noop("This workbook is damaged or incomplete. Open it and save it again as .xlsx."),
    "preview_damaged": gettext_noop("The preview did not come back whole. Upload or paste the roster again."),
    "empty_roster": gettext_noop("The roster is empty. It needs a row of headers, and a row for each character."),
    "roster_sideways": gettext_noop(
        "This has a row for each characteristic, and a roster needs a row for each character. "
        "Copy the table and use Paste special, Transpose."
    ),
    "no_such_sheet": lambda facts: _("There is no tab “{name}”. The workbook has {names}.").format(
        name=excerpt(facts["name"]), names=_first_few(facts["names"])
    ),
    "other_sheets": lambda facts: ngettext(
        "Only the tab “{name}” was read. {names} looks like a roster too.",
        "Only the tab “{name}” was read. {names} look like rosters too.",
        len(facts["names"]),
    ).format(name=excerpt(facts["name"]), names=_first_few(facts["names"])),
    "hidden_sheet": with_excerpts(
        gettext_noop("The tab “{name}” is hidden in the workbook, and was read all the same.")
    ),
    "struck_out": gettext_noop("It is struck through, and was read all the same. Delete it if it no longer counts."),
    "hidden_rows": lambda facts: ngettext(
        "Row {rows} is hidden in the spreadsheet, and was read all the same.",
        "Rows {rows} are hidden in the spreadsheet, and were read all the same.",
        len(facts["rows"]),
    ).format(rows=_first_few(facts["rows"])),
    # Columns
    "no_name_column": gettext_noop(
        "No column has the characters' names. Give it the header “Name” or “Character”, or choose which it is."
    ),
    "no_such_column": with_excerpts(gettext_noop("The roster has no column “{name}”.")),
    "no_such_role": lambda facts: _("A column cannot hold “{name}”. Choose from: {names}.").format(
        name=excerpt(facts["name"]), names=", ".join(facts["names"])
    ),
    "role_twice": lambda facts: _("Column {other} is “{role}” already. Choose only one.").format(
        other=facts["other"], role=role_name(facts["role"])
    ),
    "column_without_header": gettext_noop("It needs a header, to name the skill, modifier or weapon."),
    "hidden_column": gettext_noop("It is hidden in the spreadsheet, and was read all the same."),
    "second_column": gettext_noop("It was skipped, because another column does the same job."),
    "player_column_replaced": gettext_noop(
        "It was skipped, because another column was chosen for the players' names, which go on the badges. "
        "If that one is story for the player, choose that instead (player_story)."
    ),
    "column_of_modifiers": gettext_noop("Its numbers have signs, so it is read as a modifier and not as a skill."),
    "guessed_skills": lambda facts: ngettext(
        "The column {names} is read as a skill. That is a guess from its numbers: skip it if it is something else.",
        "The columns {names} are read as skills. That is a guess from their numbers: skip any that is something else.",
        len(facts["names"]),
    ).format(names=join_names([excerpt(each) for each in facts["names"]])),
    "list_goes_on": gettext_noop("It has no header, and is read as more of the list on its left."),
    "skipped_lists": gettext_noop("It was skipped, although it looks like skills with their levels."),
    "skipped_without_header": gettext_noop("It has no header, and was skipped."),
    "not_mostly_levels": gettext_noop(
        "It was skipped, although it has small numbers. A skill needs a header, and mostly levels from 0 to 4."
    ),
    # Rows
    "no_characters": gettext_noop("There are no characters under the headers. Add a row for each."),
    "row_without_name": gettext_noop("This character has no name."),
    "name_twice": with_excerpts(
        gettext_noop("“{name}” is in row {first_row} too. Keep one of the two rows, or change a name.")
    ),
    "row_repeated": gettext_noop("It is the same as row {first_row}, and counts once."),
    "row_spills": gettext_noop(
        "It has more cells than there are headers. Put quotes round any text with a comma or semicolon in it."
    ),
    "totals_row": gettext_noop("It looks like a row of totals, and was left out."),
    "may_be_totals": with_excerpts(
        gettext_noop("“{name}” is read as a character, but it may be a row of totals. If it is, delete the row.")
    ),
    "ditto": gettext_noop("It has a ditto mark, and is read as the cell above."),
    "swallowed_row": gettext_noop("A cell here seems to hold another row. Look for a stray quote, and remove it."),
    "only_a_name": gettext_noop(
        "It has one cell only, like a heading, and was left out. If it is a character, give it a level or a bag."
    ),
    "no_character_in_row": gettext_noop("It has no character, and was left out."),
    "stopped_at_errors": gettext_noop("Checking stopped here, with so many errors above. Are the columns right?"),
    "more_warnings": lambda facts: ngettext(
        "There is {count} more warning.", "There are {count} more warnings.", facts["count"]
    ).format_map(facts),
    # Cells
    "cell_too_long": with_limit(gettext_noop("A cell can have up to {limit} characters.")),
    "story_too_long": with_limit(
        gettext_noop(
            "A cell of story can have up to {limit} characters. Go on in another column, such as “Background 2”."
        )
    ),
    "not_a_level": with_excerpts(
        gettext_noop("“{value}” is not a level. Write a whole number from 0 to 4, with * after it for fatigue.")
    ),
    "not_a_skill_list": with_excerpts(
        gettext_noop("“{value}” is not a skill with its level. Write them like “Atletismo 2*, Pelea 1”.")
    ),
    "not_a_modifier": with_excerpts(
        gettext_noop("“{value}” is not a modifier with its value. Write it like “Ganzúas +1”.")
    ),
    "not_a_weapon": with_excerpts(gettext_noop("“{value}” does not give a weapon's numbers. Write them like “+2/x3”.")),
    "weapon_without_numbers": with_excerpts(gettext_noop("“{name}” has no numbers, so it counts as +0/x1.")),
    "value_without_name": gettext_noop("There is a value here, but no skill, modifier or weapon on its left."),
    "mark_without_trait": with_excerpts(gettext_noop("“{name}” is marked, but the character has no level in it.")),
    "two_levels_in_row": gettext_noop("{name} is {level} here, but {first_level} earlier in the row. Keep only one."),
    "ambiguous_amount": gettext_noop("“{value}” could have decimals or thousands. Write it with digits alone."),
    "formula_error": gettext_noop(
        "The spreadsheet shows the error {value} here. If you typed something like +2/x3, type an apostrophe before it."
    ),
    "formula_without_result": gettext_noop(
        "This formula was saved without its result. Open the file in a spreadsheet and save it again."
    ),
    "blank_characteristic": lambda facts: ngettext(
        "{name} is blank in row {rows}, and counts 0.",
        "{name} is blank in rows {rows}, and counts 0.",
        len(facts["rows"]),
    ).format(name=facts["name"], rows=_first_few(facts["rows"])),
    # Bags
    "not_a_ratio": with_excerpts(
        gettext_noop("The ratio must be a number from 0 up, such as 2 or 1.5, not “{value}”.")
    ),
    "first_game": gettext_noop(
        "Nobody has sweets or pequis, so every bag is empty. For a first game, set a base bag or add a “Sweets” column."
    ),
    "bags_missing": lambda facts: ngettext(
        "{names} has neither sweets nor pequis, so that bag is empty. Give a starting bag, or set a base.",
        "{names} have neither sweets nor pequis, so their bags are empty. Give starting bags, or set a base.",
        len(facts["names"]),
    ).format(names=_first_few(facts["names"])),
    "bags_empty": lambda facts: ngettext(
        "{names} has too few pequis for a single sweet. Give a starting bag, or set a base.",
        "{names} have too few pequis for a single sweet. Give starting bags, or set a base.",
        len(facts["names"]),
    ).format(names=_first_few(facts["names"])),
    "bags_all_given": gettext_noop(
        "Every bag is given outright, so the ratio and the base change nothing. Empty those cells to use the pequis."
    ),
}
