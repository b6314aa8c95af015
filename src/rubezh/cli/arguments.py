"""What each argument is, for the help. A key may start with the first word of its command."""

from rubezh.cli.lab_arguments import LAB_ARGUMENTS
from rubezh.present.language import later

ARGUMENTS = LAB_ARGUMENTS | {
    "battle": later("a battle file, YAML or JSON; “-” reads standard input"),
    "position": later("a position file, YAML or JSON; “-” reads standard input"),
    "scenario": later("the name of one that ships, or its file"),
    "bots": later(
        "random, greedy, strong, or your own as FILE.py:CLASS, with commas between; they are "
        "dealt to the sides in turn"
    ),
    "processes": later("how many games to play at once; by default, one for each core"),
    "games": later("how many games to play"),
    "red": later("its company's name or file; by default, the mission's"),
    "blue": later("its company's name or file; by default, the mission's"),
    "sample": later("a name from “rubezh scenarios”; by default, a battle"),
    "campaign.turn": later("the turn's number; by default, the last"),
    "game": later("the campaign's id, or its start; not needed if there is only one"),
    "players": later("sides that bots play, such as blue=greedy,gold=random"),
    "auto": later("resolve each turn as soon as all orders are in"),
    "orders": later("a text file of orders as players typed them; “-” reads standard input"),
    "side": later("a side's id; “report”, “preview” and “map” also take “public”"),
    "reason": later("why, for the players to read"),
    "tables": later("with orders all in, first offer the players the table for their battles"),
    "hex": later("the battle's hex; not needed if only one is waiting"),
    "way": later("“screen” and “companion” also start its game"),
    "unit": later("the measures"),
    "holder": later("who holds the objectives"),
    **dict.fromkeys(
        ("table.red", "table.blue", "campaign.red", "campaign.blue"),
        later("its teams destroyed, such as “infantry 3, armour 1”"),
    ),
    "sheet": later("a spreadsheet: xlsx, ods, xls or CSV; “-” reads standard input"),
    "armies": later("a spreadsheet whose armies replace those of the sides that it names"),
    "tab": later("read only this tab of the spreadsheet"),
    "ignore": later("a column of the spreadsheet to leave out; may be given several times"),
    "encoding": later("the encoding of a CSV file, such as cp1251, if its names come out wrong"),
    "check": later("make the changes only if they are still those shown with this code"),
    "reopen": later("open them again"),
    "folder": later("write every side's report and map into this folder"),
    "edits": later(
        "a YAML or JSON file with a list of edits. Each has “do” (add, change, remove or hex) "
        "and what to set, such as “- do: change” and below it “army: 1st Army” "
        "and “infantry: 9”"
    ),
    "deadline": later("when the turn resolves by itself, such as “2027-03-15 20:00”; “” for never"),
    "every_hours": later("hours from one deadline to the next; 0 for no more"),
    "when_all_in": later("yes or no: resolve as soon as all orders are in"),
    "late_bots": later("sides that a bot plays when they are late, with commas between"),
    "player": later("who plays it; “human” makes a new link"),
    "file": later("a file made by “campaign export”"),
    "backup.file": later("a new file, or a folder for one; by default, this folder"),
    "restore.file": later("a file made by “rubezh backup”"),
    "campaign.seed": later("any text; the same seed gives the same map"),
    "map.file": later("a Tiled map (.tmx, .tmj), a scenario file, or a scenario that ships"),
    "map.output": later("write to this file: .png or .svg for a picture, .yaml for a scenario"),
    "map": later("play on this map, Tiled's or another scenario's, and not the scenario's own"),
    "tiles": later(
        "terrain for a Tiled map's tiles, such as 4=forest,5=skip,rest=plain, or a YAML file "
        "with lines such as “4: forest”"
    ),
    "columns": later("the map's width in hexes"),
    "rows": later("the map's height in hexes"),
    "sides": later("how many sides, from 2 to 8"),
    "report": later("the report, as posted or as JSON; “-” reads standard input"),
    "hash": later("the hash that you saved before the turn's orders closed"),
    "turn": later("whose turn has started"),
    "subject": later("a rule's id, such as B4, or a ruleset's name or file"),
    "name": later("which kind of file"),
    "rules": later("standard, sharp-intel, or your own ruleset file"),
    "explain": later("add losses by arm, and what each rule adds to the margin"),
    "need": later("how many more of each arm give this chance to advance, such as 80%"),
    "seed": later("any text; the same seed gives the same dice"),
    "format": later("the form of the output"),
    "output": later("write to this file, not to the screen"),
    "lang": later("en or ru; by default, the system's language"),
    "port": later("the port; by default 8000, or the next free one"),
    "host": later("the address to listen on; by default, only this computer can connect"),
    "allow_host": later("a host name by which the server may be reached, such as a proxy's"),
    "no_browser": later("do not open the browser"),
}
