"""Why a typed order could not be read."""

from rubezh.present.language import later

ORDER_CAUSES: dict[str, str] = {
    "order_too_many": later("nothing was read: paste at most {limit} lines or orders at a time."),
    "order_not_an_order": later("not read: this does not look like an order."),
    "order_no_army": later("start the order with the army's name or hex."),
    "order_whose_army": later(
        "several sides have an army “{given}”. Put the side's name on a line above."
    ),
    "order_needs_side": later("say whose this is: put the side's name on a line above."),
    "order_other_side": later(
        "this is under another side's name. You can give orders only for your own."
    ),
    "order_bad_heading": later(
        "“{given}” is not a side's name, so the lines below have no side. Write only “{name}”."
    ),
    "order_several_fit": later(
        "“{given}” can be read as more than one name. Give the hex's label instead."
    ),
    "order_unknown_word": later("“{given}” is not understood, so the order is not taken."),
    "order_misplaced": later("“{given}” does not fit in this place of the order."),
    "order_unfinished": later("something is missing after “{given}”."),
    "order_no_deed": later("say what the army does: move, attack, fortify or defend."),
    "order_new_message": later(
        "this looks like the start of another message, so the side above ends here. "
        "Name the side after it."
    ),
    "order_negation": later(
        "“{given}” is a negation, so the order is not taken. Say what the army does. "
        "With no order, it defends."
    ),
    "order_move_or_attack": later(
        "add “move” or “attack”: “{given}” is next to the army, so it could be either."
    ),
    "order_needs_move": later(
        "add “move” if the army goes to “{given}”. It is too far away to attack."
    ),
    "order_message_needs_side": later(
        "say whose this is: name the side in this message, below or after the author's name."
    ),
    "order_two_deeds": later(
        "an army does one thing in a turn, and here are “{first}” and “{given}”."
    ),
    "order_two_hexes": later("an order has one target, and here are {first} and “{given}”."),
    "order_said_twice": later("“{given}” repeats something that the order has already said."),
    "order_elsewhere": later("the army is in {hex}, not in {given}."),
    "order_needs_number": later("say how many for “{given}”: a number, or “all”."),
    "order_needs_units": later("after “{given}”, say how many of which arm, such as “2 infantry”."),
    "order_needs_arm": later("after “{given}”, name an arm, such as infantry."),
    "order_out_of_range": later("the number “{given}” must be from {least} to {most}."),
    "order_host_moves": later(
        "the army to merge with is ordered to move. Name the hex where they merge."
    ),
    "order_two_salts": later("this side has two different salts, so neither is taken."),
}
