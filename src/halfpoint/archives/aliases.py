"""Read an alias file: other spellings of players' names."""

import pandas as pd

from halfpoint.archives.columns import ALIAS_HEADINGS, all_headings, recognise
from halfpoint.archives.names import name_key, tidy_name
from halfpoint.archives.options import ReadOptions
from halfpoint.archives.sources import Source
from halfpoint.archives.tables import read_table
from halfpoint.errors import InputError


def read_aliases(options: ReadOptions) -> dict[str, str]:
    """Those that the options name, as `read_alias_table` gives them."""
    return {} if options.aliases is None else read_alias_table(options.aliases)


def read_alias_table(source: Source | pd.DataFrame) -> dict[str, str]:
    """From each alias's key to the player's name, with chains followed to their ends."""
    table = read_table(source, all_headings(ALIAS_HEADINGS, {}))
    cells = recognise(table, ALIAS_HEADINGS, {})
    if "alias" not in cells or "player" not in cells:
        raise InputError(f"{cells.source} needs the headings alias and player")
    columns = [cells.column(name) for name in ("alias", "player")]
    aliases, players = (column.spread(column.parse(tidy_name), object) for column in columns)
    direct: dict[str, str] = {}
    for row, (alias, player) in enumerate(zip(aliases, players, strict=True)):
        if not alias or not player:
            raise InputError(f"{cells.place(row)}: a row needs both an alias and a player")
        earlier = direct.setdefault(name_key(alias), player)
        if name_key(earlier) != name_key(player):
            raise InputError(f"{cells.place(row)}: {alias!r} is already an alias of {earlier!r}")

    def follow(row: int, name: str) -> str:
        seen = set()
        while (key := name_key(name)) in direct and direct[key] != name:
            if name in seen:
                raise InputError(f"{cells.place(row)}: the aliases of {name!r} go in a circle")
            seen.add(name)
            name = direct[key]
        return name

    return {name_key(alias): follow(row, alias) for row, alias in enumerate(aliases)}
