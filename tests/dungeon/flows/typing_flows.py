"""A short way to type flows in tests."""

import re

_LINK = re.compile(r"(\w+) (-|>|~|~>) (\w+)(?: (needs|spends)(?: (\d+))? (\w+))?")


def typed(links, **holds):
    """The values of a flow from `s` to `g`, with links such as `s - a needs key, a > g`.

    `>` is one way and `~` is secret. Each keyword is a room with what it holds.
    """
    tables = []
    for text in links.split(","):
        from_, sign, to, verb, count, item = _LINK.fullmatch(text.strip()).groups()
        tables.append({"from": from_, "to": to, "one_way": ">" in sign, "secret": "~" in sign})
        if item:
            tables[-1] |= {"needs": item, "count": int(count or 1), "consumes": verb == "spends"}
    names = dict.fromkeys(["s", *(link[end] for link in tables for end in ("from", "to")), *holds])
    rooms = [{"name": name, "holds": holds.get(name, "").split()} for name in names]
    return {"start": "s", "goal": "g", "rooms": rooms, "links": tables}
