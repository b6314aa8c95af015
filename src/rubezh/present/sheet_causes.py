"""The words for what is wrong with a spreadsheet, and for what was left out of it or assumed."""

from rubezh.present.language import later

SHEET_CAUSES = {
    "not_a_sheet": later("this is not a spreadsheet. Use xlsx, ods, xls or CSV."),
    "sheet_unreadable": later(
        "this cannot be read as a spreadsheet: it is damaged, of another kind, or far too large."
        " Save the armies as a new xlsx or CSV file."
    ),
    "sheet_password": later("the file has a password. Save a copy without one."),
    "sheet_encoding": later("the text cannot be read as “{given}”. Save it as xlsx or in UTF-8."),
    "sheet_quotes": later(
        "a quotation mark that starts a cell is not closed at the cell's end. Take it away."
    ),
    "sheet_unpacks_too_large": later("too large once unpacked: the limit is {limit} bytes."),
    "sheet_range": later(
        "a tab spans more than {limit} cells. Delete what lies far below or beside the armies."
    ),
    "sheet_too_many_cells": later("too many filled cells: the limit is {limit}."),
    "sheet_too_many_rows": later("too many filled rows: the limit is {limit}."),
    "sheet_too_many_columns": later("too many unknown columns: the limit is {limit}."),
    "sheet_too_many_armies": later("too many armies: the limit is {limit}."),
    "sheet_no_header": later(
        "no table of armies was found. It needs a header row, such as Name, Infantry, Armour,"
        " and a row for each army. In text, put tabs, semicolons or commas between the cells."
    ),
    "sheet_no_armies": later("there is a header, but no army with any units under it."),
    "no_such_tab": later("there is no tab “{given}”."),
    "tabs_alike": later("several tabs hold the same armies: {listed}. Choose one (--tab)."),
    "repeated_column": later("the column “{given}” means the same as the one in {other}."),
    "misspelt_column": later(
        "unknown column “{given}”. Did you mean “{meant}”? To leave it out, put # before its name."
    ),
    "unknown_column": later(
        "the column “{given}” holds numbers, but is not an arm that the rules know. Rename it, or"
        " put # before its name to leave it out."
    ),
    "column_without_header": later(
        "“{given}” is in a column with no header. Name the column, or check that the row has not"
        " slipped."
    ),
    "army_without_name": later("this army has no name."),
    "army_without_side": later(
        "it is not said whose army this is. Give one of these in a column “Side”: {sides}."
    ),
    "sheet_without_places": later(
        "the sheet does not say whose its armies are, or where. Add the columns “Side” ({sides})"
        " and “Hex”; “rubezh map FILE --output map.png” draws the hexes' labels. Or place the"
        " armies by clicks, in the editor of “rubezh serve”."
    ),
    "army_without_hex": later("this army has nowhere to stand. Give its hex in a column “Hex”."),
    "unknown_side": later("there is no side “{given}”."),
    "unknown_army_id": later("no army has the id “{given}”. For a new army, leave the id blank."),
    "army_twice": later(
        "this is the same army as in {other}. A new army needs a name of its own and a blank id."
    ),
    "new_army_incomplete": later(
        "the campaign has no such army, and a new one needs a name, an owner and a hex."
    ),
    "army_gone_since": later(
        "“{given}” was edited, but has left the map since the export. Delete its row, or clear"
        " its id to bring it back."
    ),
    "changed_since": later(
        "the sheet changes {was} to “{given}”, but since the export it has become {now}. Put"
        " {was} back, or export the armies again."
    ),
    "exports_mixed": later("this row is from another export than {other}. Use one at a time."),
    "export_unknown": later(
        "“{given}” is not an export of this campaign. Export the armies again, or delete this"
        " column to compare the sheet with the armies as they are now."
    ),
    "too_many_changes": later("too many armies are changed at once: the limit is {limit}."),
    "differences_moved": later(
        "the differences are no longer those that were shown, so nothing was changed. Look again."
    ),
    "column_left_out": later("the column “{given}” is left out."),
    "row_left_out": later("“{given}” has no units, and is not read as an army."),
    "before_header": later("numbers that come before the header are left out."),
    "total_left_out": later("this is a total, and is not read as an army."),
    "tab_left_out": later("the tab “{given}” has no table of armies, and is left out."),
    "tab_hidden": later("the tab “{given}” is hidden, and is left out."),
    "not_editable": later("the umpire cannot edit this, so its column is left out."),
    "side_named": later("the side {side} takes the name “{given}”."),
    "side_from_hex": later("“{given}” goes to the side {side}, which owns {hex}."),
    "arrives_later": later("“{given}” arrives at the end of turn {turn}."),
    "placed_at": later("“{given}” has no hex, and is placed in {hex}."),
    "export_outdated": later(
        "The armies have changed since this sheet was exported, in turn {turn}. Only the cells"
        " that were edited count, and the rest stays as it is now."
    ),
    "export_unmarked": later(
        "This sheet does not say when it was exported. If it is old, these differences would undo"
        " what has happened since. Armies that it lacks stay on the map."
    ),
}
