"""What each argument of the lab's commands is for."""

from rubezh.present.language import later

LAB_ARGUMENTS = {
    "lab.output": later(
        "a file, whose ending gives the format; may be repeated. A folder gets every file"
    ),
    "lab.processes": later("how many processes to use; by default, one for each core"),
    "lab.battle": later("a battle of your own to compare too; may be repeated"),
    "lab.subject": later("a battle file, or a scenario's or mission's name or file"),
    "lab.games": later("games of self-play at each point; by default, 20"),
    "lab.bots": later("the bots of self-play, with commas between; by default, greedy"),
    "scheduler": later("the address of a Dask scheduler to run on, such as tcp://host:8786"),
    "set": later("change one number, such as artillery.effect=3; may be repeated"),
    "table": later(
        "your own luck, such as 2d6-7 or “-2:1 0:4 2:1”; repeat it for each level of command"
    ),
    "part": later("which chart or CSV table; by default, every chart, or the main table"),
    "powers": later("the armies' sizes, with commas between"),
    "sizes": later("the armies' sizes, with commas between"),
    "grounds": later("types of terrain, such as plain,hills"),
    "budget": later("the points to spend; by default, 60, or the cost of the enemy army"),
    "against": later(
        "an army such as infantry=8,armour=2, or a battle file's blue army; by default, the best"
        " counter"
    ),
    "role": later("whether the army attacks, defends, or does each once"),
    "ground": later("a type of terrain; by default, plain"),
    "fortification": later("B7: taken from the strength of an assault"),
    "kinds": later("the arms and aircraft that may be bought, with commas between"),
    "exhaustive_up_to": later("try every army if there are no more than this; by default, 30000"),
    "before": later("a ruleset's name or file; if only one is given, it is compared with standard"),
    "after": later("a ruleset's name or file"),
    "vary": later("a number and its values, such as red.infantry=1..20; give one or two"),
    "measure": later(
        "such as red.advance, blue.losses, red.win or margin; in self-play, a side, a bot or draws"
    ),
}
