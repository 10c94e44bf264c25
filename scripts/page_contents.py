"""What a page of the web app shows, in terms that owe nothing to its markup.

When the markup changes, this file follows it, and the answers recorded in releases/ stay as they are.
"""

import re
from urllib.parse import parse_qs, urlsplit


def board(page: str) -> list[str]:
    """Each column's discs from the bottom, such as `ry`; or each crab with its row and column, such as `red 1 2,3`."""
    columns = re.findall(r'aria-label="Column \d+:([^."]*)', page)
    crabs = re.findall(r'aria-label="(red|blue) crab (\d), row (\d), column (\d)', page)
    discs = ["".join(colour[0] for colour in re.findall("red|yellow", column)) for column in columns]
    return discs + sorted(f"{colour} {number} {row},{column}" for colour, number, row, column in crabs)


def choices(page: str, link: str) -> dict[str, str]:
    """What the page's forms have chosen, for the parameters that `link` names."""
    chosen = {}
    for name, options in re.findall(r'<select[^>]* name="(\w+)"(.*?)</select>', page, re.DOTALL):
        for value, text in re.findall(r'<option(?: value="([^"]*)")? selected>([^<]*)', options):
            chosen[name] = value or text
    chosen |= dict(re.findall(r'<input[^>]* name="(\w+)"[^>]* value="([^"]*)"[^>]* checked', page))
    return {name: chosen[name] for name in parse_qs(urlsplit(link).query) if name in chosen}
