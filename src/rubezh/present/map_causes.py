"""The words for why a map is refused, and for notes on one that was read."""

from rubezh.present.language import later

MAP_CAUSES = {
    "not_a_map": later(
        "this is not a map. Expected a scenario, or a .tmx or .tmj file from Tiled."
    ),
    "only_a_tileset": later(
        "this is a tileset, not a map. Open the .tmx or .tmj file that uses it."
    ),
    "one_map": later("choose one map, with any of its tilesets. Maps chosen: {count}."),
    "not_hexagonal": later(
        "this map is “{given}”, and a campaign needs hexes. In Tiled, set Orientation to"
        " “Hexagonal (Staggered)” under Map → Map Properties."
    ),
    "broken_xml": later("broken XML at column {column}. Save the file again from Tiled."),
    "xml_entities": later("a DOCTYPE with declarations of its own is not read. Delete it."),
    "damaged_layer": later("the layer “{given}” is damaged. Save the map again from Tiled."),
    "layer_size": later(
        "the layer “{given}” does not have as many cells as its width and height make: {count}."
    ),
    "too_many_layers": later("too many layers: the limit is {limit}."),
    "too_many_cells": later("too many cells in all the layers together: the limit is {limit}."),
    "too_many_tiles": later("too many different tiles: the limit is {limit}."),
    "map_too_wide": later(
        "the tiles span {columns} × {rows} hexes, from ({first}) to ({last}) in Tiled, and the"
        " limit is {limit} × {limit}. Look for a stray tile, or crop the map."
    ),
    "no_tiles": later("no tile layer has a tile, so the map has no hexes."),
    "all_skipped": later("every tile is skipped, so the map has no hexes."),
    "not_a_matching": later("give each tile a terrain, such as 4=forest,5=water, not “{given}”."),
    "tile_undecided": later(
        "replace the “?” of tile {given} with plain, forest, hills, marsh, town, mountains, water"
        " or skip."
    ),
    "which_tileset": later("more than one tileset has a tile {given}. Say which: {keys}."),
    "only_for_tiled": later("this goes only with a map from Tiled."),
    "unmatched_tile": later("tile {given}, in hex {hex}, has no terrain."),
    "match_tiles": later(
        "Tiles without a terrain: {count}. Give each one, as in --tiles {given}=plain."
        " “rubezh map” lists them all, with guesses."
    ),
    "tileset_missing": later("the tileset “{given}” is missing, so its tiles have only numbers."),
    "tileset_unread": later(
        "“{given}” cannot be read as a tileset, so its tiles have only numbers."
    ),
    "no_such_tile": later("“{given}” is matched to a terrain, but is no tile of this map."),
    "layer_hidden": later("the layer “{given}” is hidden, so it counts as lying beneath the rest."),
    "layer_offset": later("the layer “{given}” has an offset, which is ignored."),
    "object_hidden": later("the object “{given}” is hidden, so it is left out."),
    "object_off_map": later("the object “{given}” is on no hex, so it is left out."),
    "object_shares_hex": later("the object “{given}” is left out: hex {hex} already has a place."),
    "too_many_places": later(
        "the object “{given}” and those after it are left out: the limit on places is {limit}."
    ),
    "template_unread": later(
        "an object is left out, as templates are not read. Give it a name of its own."
    ),
    "property_unread": later(
        "the property “{name}” is ignored: “{given}” is not a whole number from 0 to {limit}."
    ),
}
