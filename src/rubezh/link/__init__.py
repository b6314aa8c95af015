"""C15: a battle as a table game, and the table's result as the battle's."""
