#!/usr/bin/env python3
"""Checks that the installed Python package still has each release's names, parameters and fields.

scripts/check_python_surface.py                             checks it against every release that had the package
scripts/check_python_surface.py --record releases/COMMIT    writes down what it has
"""

import argparse
import dataclasses
import inspect
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import fourfold

RELEASES = Path(__file__).resolve().parent.parent / "releases"
SURFACE = Path("python/surface.jsonl")


def type_name(annotation: Any) -> str:
    """It does not tell where a class lives or which strings a field may hold, since those may change."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return type(arguments[0]).__name__
    if origin in (Union, type(int | None)):
        return " | ".join(sorted(set(map(type_name, arguments))))
    if origin:
        return f"{origin.__name__}[{', '.join(map(type_name, arguments))}]"
    return str(getattr(annotation, "__name__", annotation))


def parameters(function: Any) -> dict[str, Any]:
    """The names that can be given by place, in order, and each name's default. One that has none is needed."""
    found = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    named = [each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return {
        "places": [each.name for each in named if each.kind != each.KEYWORD_ONLY],
        "defaults": {each.name: repr(each.default) for each in named if each.default is not each.empty},
        "needs": [each.name for each in named if each.default is each.empty],
    }


def surface(name: str, thing: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """`thing` and all that is public in it."""
    if inspect.ismodule(thing):
        for member in thing.__all__:
            yield from surface(f"{name}.{member}", getattr(thing, member))
    elif inspect.isclass(thing) and issubclass(thing, BaseException):
        # Its parameters and members are those of the built-in exceptions.
        yield name, {}
    elif dataclasses.is_dataclass(thing):
        # Only the package makes results, so a new field is no new parameter.
        yield from ((f"{name}.{field}", {"type": type_name(hint)}) for field, hint in get_type_hints(thing).items())
    else:
        yield name, parameters(thing) if callable(thing) else {}
        for member in dir(thing) if inspect.isclass(thing) else []:
            if not member.startswith("_"):
                yield from surface(f"{name}.{member}", getattr(thing, member))


def losses(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    if old.get("type") != new.get("type"):
        yield f"was {old.get('type')} and is {new.get('type')}"
    if ("places" in old) != ("places" in new):
        yield "can no longer be called" if "places" in old else "has to be called"
    elif "places" in old:
        if new["places"][: len(old["places"])] != old["places"]:
            yield f"took {old['places']} by place and takes {new['places']}"
        yield from (f"now needs {name}" for name in new["needs"] if name not in old["needs"])
        yield from (f"has lost {name}" for name in old["needs"] if name not in [*new["needs"], *new["defaults"]])
        for name, default in old["defaults"].items():
            if new["defaults"].get(name) != default:
                yield f"has lost {name}={default}"


def breaks(recorded: Path, today: dict[str, dict[str, Any]]) -> Iterator[str]:
    for name, old in map(json.loads, recorded.read_text().splitlines()):
        yield from (f"{name} {loss}" for loss in (losses(old, today[name]) if name in today else ["is gone"]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--record", type=Path, metavar="RELEASE", help="a folder in releases/")
    release, today = parser.parse_args().record, dict(surface("fourfold", fourfold))
    if release:
        (release / SURFACE).parent.mkdir(exist_ok=True)
        (release / SURFACE).write_text("".join(f"{json.dumps(pair)}\n" for pair in today.items()))
        return 0
    failed = False
    for recorded in sorted(RELEASES.glob(f"*/{SURFACE}")):
        found = list(breaks(recorded, today))
        print(*found, f"{recorded.parent.parent.name}: {len(found)} break(s)", sep="\n")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
