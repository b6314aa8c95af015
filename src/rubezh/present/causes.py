"""The words for each cause of a refusal."""

from rubezh.present.lab_causes import LAB_CAUSES
from rubezh.present.language import later
from rubezh.present.map_causes import MAP_CAUSES
from rubezh.present.order_causes import ORDER_CAUSES
from rubezh.present.sheet_causes import SHEET_CAUSES

CAUSES = {
    "no_file": later("there is no such file."),
    "folder": later("this is a folder, not a file."),
    "unreadable": later("the file cannot be read. Check that you may open it."),
    "unwritable": later("the file cannot be written. Check its folder and the free space."),
    "file_too_large": later("too large: the limit is {limit} bytes."),
    "not_unicode": later("the text is not in UTF-8. Save the file again with the UTF-8 encoding."),
    "control_character": later("there is a control character here. Is this a text file?"),
    "empty": later("there is nothing here. A battle needs “red” and “blue”."),
    "not_a_battle": later("this is not a battle. Expected the keys “red” and “blue”."),
    "not_yaml": later("this cannot be read as YAML."),
    "broken_yaml": later(
        "broken YAML at column {column}: “{given}”. Check the indents, and the colon and space"
        " after each key. Put quotes around text that holds “: ” or starts with a symbol."
    ),
    "broken_json": later("broken JSON at column {column}: “{given}”. Check commas and quotes."),
    "unclosed": later("a bracket or quote is not closed, or a comma is missing: “{given}”."),
    "no_colon": later("a key needs a colon and a space after it: “{given}”."),
    "tab": later("YAML cannot be indented with tabs. Use spaces."),
    "several_documents": later("a second document starts here. Keep one to a file."),
    "too_deep": later("nested too deeply: the limit is {limit} levels."),
    "too_many_values": later("too many values: the limit is {limit}."),
    "repeated_key": later("this key is given twice. Check the indents."),
    "repeated_option": later("this option is given twice."),
    "no_space": later("put a space after the colon in “{given}”."),
    "is_ruleset": later(
        "this is a ruleset, not a battle. Pass it with --rules, or paste it under “Change the"
        " rules” on the page."
    ),
    "ruleset_file": later("a ruleset file cannot be named here. Use --rules, or copy its text in."),
    "file_exists": later("this file already exists. Choose another name, or delete it first."),
    "unknown_key": later("unknown key “{given}”."),
    "misplaced_key": later("unknown key “{given}”. It belongs under {home}."),
    "unknown_choice": later("unknown value “{given}”."),
    "unknown_ruleset": later("there is no ruleset named “{given}”."),
    "unknown_rule": later("there is no rule “{given}”."),
    "missing": later("this is required."),
    "no_value": later("a value is missing."),
    "invalid": later("“{given}” cannot be used here."),
    "not_whole": later("must be a whole number, not “{given}”."),
    "too_small": later("must be at least {limit}, not {given}."),
    "too_large": later("must be at most {limit}, not {given}."),
    "not_switch": later("must be true or false, not “{given}”."),
    "not_text": later("must be text. Put it in quotes."),
    "text_too_long": later("too long: the most characters allowed is {limit}."),
    "not_one_line": later("must be one line of text, without control characters."),
    "not_list": later("must be a list, not “{given}”."),
    "list_too_long": later("too many entries: the most allowed is {limit}."),
    "list_too_short": later("too few entries: the fewest allowed is {limit}."),
    "not_mapping": later("must hold keys with values, not “{given}”."),
    "no_units": later("an army needs at least one unit. Aircraft are not units."),
    "too_many_sent": later("too many sent on operations ({arm}): {sent}, and the army has {has}."),
    "aim_without_intel": later("aimed fire needs intel: it costs {cost}, and the army has {has}."),
    "luck_name_taken": later("a luck table cannot be named “{given}”."),
    "luck_row_missing": later("the table needs a weight above 0 for command {command}."),
    "too_many_for_rounds": later(
        "exact odds of several rounds are limited to {limit} units a side, and one army has"
        " {units}. Ask for one round. The battle can still be rolled."
    ),
    "odds_too_large": later(
        "with these rules the battle has too many outcomes for exact odds. Use smaller armies,"
        " effects or fewer rounds. The battle can still be rolled."
    ),
    "not_number": later("must be a number, with a point for decimals, not “{given}”."),
    "decimal_comma": later("write decimals with a point. Here a comma begins the next entry."),
    "not_two_numbers": later("must be two numbers, with a point for decimals, as in [24.5, 27]."),
    "not_a_position": later("this is not a position. Expected “red”, “blue” or “objectives”."),
    "too_many_teams": later("too many teams: the limit is {limit}."),
    "both_fled": later("only one side can have failed its morale test."),
    "repeated_id": later("the id “{given}” is used twice."),
    "at_and_in": later("“{given}” has both “at” and “in”. A passenger needs only “in”."),
    "no_such_team": later("there is no team “{given}”."),
    "no_such_platoon": later("there is no platoon “{given}”."),
    "leaders": later("the platoon “{given}” needs exactly one leader, and has {leaders}."),
    "assigned_to_whole": later("“{given}” is a multi-part platoon. Name one of its parts."),
    "key_beside_parts": later("a platoon with parts takes only an id. Give this to each part."),
    "not_simple": later("the outline crosses itself or has no area. List its corners in order."),
    "not_a_company": later("this is not a company. Expected the keys “name” and “platoons”."),
    "unknown_company": later("there is no company named “{given}”."),
    "more_than_parts": later("a platoon with parts takes only a name. Give the rest to each part."),
    "no_teams": later("a platoon needs at least one team."),
    "transports_attached": later("a transport platoon cannot make combat attachments."),
    "only_transports": later("a company needs a platoon that is not all transports."),
    "lone_transport": later("a transport must belong to a platoon."),
    "not_a_mission": later("this is not a mission. Expected “name”, “red”, “blue”, “objectives”."),
    "unknown_mission": later("there is no mission named “{given}”."),
    "table_too_large": later("a table's side may be at most {limit} inches."),
    "objective_nowhere": later("an objective needs either “at”, or “placed_by” and “within”."),
    "zone_or_areas": later("a side needs either a “zone” or “areas”, and not both."),
    "no_room_for_objective": later(
        "the objective does not fit here: it must be wholly on the table, off impassable ground."
    ),
    "no_room_to_deploy": later(
        "this company does not fit on the ground where it deploys. Make it smaller, or clear"
        " impassable ground from there."
    ),
    "not_on_table": later("this lies off the table."),
    "not_a_request": later("expected a JSON object."),
    "nobody_plays": later("at least one side must be played by a person."),
    "bot_at_real_table": later("the computer cannot move real miniatures. Choose two people."),
    "bots_needed": later("name from one bot to one for each side, such as greedy,random."),
    "not_a_bot_name": later(
        "name your own bot by its file and class, such as mybot.py:Cautious, not “{given}”."
    ),
    "no_such_module": later("there is no module “{given}”. A file's name must end in “.py”."),
    "no_such_class": later("there is no class “{given}”."),
    "not_a_bot": later("the class “{given}” needs a method act(self, view, aide)."),
    "bot_not_loaded": later("the bot's code stopped while it was being loaded."),
    "bot_failed": later("{bot} raised an error in game {game}, turn {turn}, playing {side}."),
    "bot_refused": later(
        "{bot} gave an answer that cannot be taken in game {game}, turn {turn}, playing {side}."
    ),
    "bot_stuck": later(
        "{bot} gets nowhere in game {game}, turn {turn}, playing {side}. The most actions in a"
        " turn is {limit}."
    ),
    "bot_too_slow": later(
        "{bot} did not answer within {limit} s in game {game}, turn {turn}, playing {side}. If it"
        " needs longer, set “time_limit” in its class."
    ),
    "process_died": later(
        "a process ended in the middle of a game. Run again with --processes 1 to see why."
    ),
    "not_the_host": later(
        "only the host can do this. Open the link that “rubezh serve” printed when it started."
    ),
    "bad_link": later(
        "this link leads to no game. It may be incomplete or replaced, or the game deleted."
        " Ask the host."
    ),
    "other_kind": later("this link is for another kind of game."),
    "no_such_game": later("there is no such game."),
    "stale": later("the game has moved on since you last saw it, so nothing was changed."),
    "cannot_undo": later(
        "nothing can be undone: undo stops at a roll, a reveal or an enemy's move."
    ),
    "too_many_moves": later("a side can take at most {limit} actions in one turn."),
    "newer_store": later("these games were saved by a newer rubezh. Update it to open them."),
    "store_failed": later("the games cannot be read or saved, so nothing was changed: {trouble}"),
    "store_in_use": later(
        "there are games or saved files here already. Set RUBEZH_HOME to a new folder for the"
        " backup."
    ),
    "not_a_backup": later("this is not a backup made by “rubezh backup”, or it is damaged."),
    "too_many_at_once": later(
        "one link can have {limit} requests in hand. Wait for their answers."
    ),
    "no_network": later("this computer is on no local network. Connect it to the phone's Wi-Fi."),
    "not_a_scenario": later("this is not a scenario. Expected “name”, “map” and “sides”."),
    "unknown_scenario": later("there is no scenario named “{given}”."),
    "look_alike": later(
        "“{given}” has a Cyrillic letter that looks like a Latin one. Retype it in Latin letters."
    ),
    "ragged_row": later("this row has {given} hexes, and the map's first row has {limit}."),
    "map_size": later("a map needs from 1 to {limit} rows, and as many columns."),
    "owners_differ": later("there are {given} rows of owners, and the map has {limit}."),
    "owner_number": later("an owner is the number of a side, from 1 to {limit}."),
    "one_team": later("there must be at least two teams."),
    "bad_side_id": later(
        "“{given}” cannot be a side's id. Use one word that no other side has, but not “umpire” or"
        " “public”."
    ),
    "over_the_cap": later("too many armies at the start: “max_armies” is {limit}."),
    "no_such_hex": later("there is no hex “{given}”. A label is a column and a row, such as 0712."),
    "impassable_hex": later("hex {given} is impassable."),
    "hex_taken": later("hex {given} already holds an army."),
    "name_taken": later("the side already has an army named “{given}”."),
    "no_such_army": later("there is no such army to give orders to: “{given}”."),
    "two_orders": later("this army has two orders, so neither is taken."),
    "only_with_move": later("this goes only with an order to move."),
    "only_with_attack": later("this goes only with an order to attack."),
    "only_with_defend": later("operations go only with an order to defend."),
    "needs_hex": later("say which hex."),
    "takes_no_hex": later("this order takes no hex. To go there, order a move."),
    "not_adjacent": later("hex {given} is not next to the army, which is in {hex}."),
    "no_engineers": later("the army has no engineers to fortify with."),
    "already_there": later("the army is already in {hex}."),
    "too_far": later("hex {given} cannot be reached from {hex} in one turn; move points: {limit}."),
    "leaves_too_many": later("too many left behind ({arm}): {sent}, and the army has {has}."),
    "empty_part": later("both parts of a split need at least one unit."),
    "empty_edit": later("this would change nothing."),
    "umpire_only": later("only the umpire can do this."),
    "orders_closed": later("orders are closed for this turn."),
    "turn_frozen": later("the turn has been previewed, so it cannot be reopened or take salts."),
    "needs_reason": later("give a reason. The players will see it."),
    "only_last_turn": later("only the last published turn can be amended."),
    "too_many_amendments": later("a turn can be amended at most {limit} times."),
    "war_over": later("the war is over."),
    "other_turn": later(
        "this was for turn {given}, but it is now turn {turn}, so nothing was changed."
    ),
    "zones_overlap": later("the two sides' zones overlap."),
    "not_a_time": later("“{given}” is not a time. Write it like 2027-03-15 20:00."),
    "time_past": later("“{given}” has already passed."),
    "passive_on_table": later(
        "neither army attacks, and only an active battle can be fought on the table."
    ),
    "battle_or_mission": later("a battle makes its own mission and companies, so leave those out."),
    "battle_not_waiting": later("the turn is not waiting for that battle."),
    "which_battle": later("name one of the waiting battles by its hex: {hexes}."),
    "not_for_the_table": later("the table has not been chosen for this battle yet."),
    "already_on_table": later(
        "this battle's game has begun. Finish it, or ask the umpire to roll the battle."
    ),
    "real_table_needs_umpire": later(
        "the computer cannot watch a real table, so only the umpire can referee this one there."
    ),
    "battles_waiting": later("this turn is waiting for its battles. Finish it first."),
    "still_on_tables": later(
        "the other battles are rolled, but the turn waits for those on a table: {hexes}."
    ),
    "no_holder": later("say who holds the objectives: red, blue or nobody."),
    "more_than_its_teams": later("teams destroyed: {given}, but the company has only {has}."),
    "holder_destroyed": later("a company with no team left cannot hold the objectives."),
    "nothing_to_decide": later("it is not your move, so there is nothing to advise."),
    "no_preview": later("the turn has not been previewed."),
    "no_such_turn": later("turn {given} has not been published."),
    "not_a_hash": later("a hash is 64 letters and digits, not “{given}”."),
    "not_a_report": later("this is not a published report of a campaign's turn."),
    "no_proof": later("there is no proof here. Copy the whole report, down to its “rbz” lines."),
    "several_reports": later("there is more than one report here. Check one at a time."),
    "damaged_report": later("the report's proof is damaged or incomplete. Copy all of it again."),
    "too_many_dice": later("a check takes at most {dice} dice, in at most {rolls} rolls."),
    "not_an_export": later("this is not an exported game, or it is damaged."),
    "no_orders": later("there are no orders here."),
    "folder_is_for_all": later(
        "it takes everyone's report of the last turn, so leave out the rest."
    ),
    "only_for_missions": later("a company goes only with a mission, and this is a campaign."),
    "no_campaigns": later("there is no campaign yet. Start one with “rubezh campaign new”."),
    "which_campaign": later(
        "say which campaign, with --game and an id from “rubezh campaign list”."
    ),
    "not_side_and_bot": later(
        "write each as a side and a bot, such as blue=greedy, not “{given}”."
    ),
    "not_a_chance": later("must be a chance above 0 and below 100%, such as 80%, not “{given}”."),
    "nobody_attacks": later("neither army attacks, so neither can advance."),
    "unknown_command": later("unknown command “{given}”."),
    "unknown_option": later("unknown option “{given}”."),
    "extra_argument": later("unexpected argument “{given}”. Put quotes around text with spaces."),
    "needs_output": later("a picture needs a file: add --output FILE."),
    "overwrites_input": later("this file is an input. Choose another name for the output."),
    "cannot_listen": later("cannot listen on {address}. Is it in use? Try another --port."),
    "busy": later("too many long calculations are waiting. Try again in a moment."),
    "foreign_request": later(
        "refused: the request names another site. To serve under that name, use --allow-host."
    ),
    "no_page": later("there is nothing at this address."),
    "wrong_method": later("this address does not take that HTTP method."),
    **ORDER_CAUSES,
    **SHEET_CAUSES,
    **MAP_CAUSES,
}
TROUBLES = {
    "full": later("the disk is full. Free some space, and try again."),
    "disk": later("the disk refused. Check its free space and its health, and try again."),
    "busy": later("another program is holding the file. Close it, and try again."),
    "closed": later("this folder cannot be written to. Set RUBEZH_HOME to one that can."),
    "damaged": later("the file is damaged. Restore a backup into a new RUBEZH_HOME."),
}
CAUSES |= LAB_CAUSES
