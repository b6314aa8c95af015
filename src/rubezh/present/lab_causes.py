"""The words for each cause of a refusal in the lab."""

from rubezh.present.language import later

LAB_CAUSES = {
    "not_a_luck_line": later(
        "“{given}” is not a line of a luck table. Write dice (2d6-7, up to ten of them), a die's"
        " faces (-2 0 0 2), or values with weights (-2:1 0:4 2:1)."
    ),
    "luck_line_too_fine": later(
        "“{given}” needs a weight above {limit}. Use fewer dice, or round the weights."
    ),
    "unknown_number": later("there is no number named “{given}”."),
    "one_or_two_numbers": later("name one or two numbers to vary, such as red.infantry=1..20."),
    "varied_twice": later("“{given}” is varied twice. Choose another number."),
    "not_a_range": later("“{given}” is not a range. Write it like 1..20, or 0..100:5, or 1,2,5."),
    "not_a_setting": later("write a name and a value, such as infantry=8, not “{given}”."),
    "only_for_selfplay": later("this goes only with a scenario or a mission, not with a battle."),
    "battle_or_scenario": later("give either a battle or a scenario, and not both."),
    "sweep_too_large": later("a sweep by self-play takes at most {limit} games, not {given}."),
    "study_too_large": later(
        "this study is too large to run here (match-ups or games: {items}; about {minutes} min on"
        " one core). Run it with this command:"
    ),
    "no_cluster_extra": later(
        'a scheduler needs Dask. In the project\'s folder, run: pip install ".[cluster]"'
    ),
    "no_scheduler": later("no Dask scheduler answers at “{given}”. Is “dask scheduler” running?"),
    "other_build": later("a worker lacks this very version of rubezh. Install it on every worker."),
    "worker_lost": later("the cluster was lost. The same command goes on from where it stopped."),
}
