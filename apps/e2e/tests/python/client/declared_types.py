"""Finds where a value is not of the type that the client declares for it."""

from types import UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from typing_extensions import is_typeddict


def departures(value, declared, path):
    origin, arguments = get_origin(declared), get_args(declared)
    if declared is Any:
        return []
    if origin is NotRequired:
        return departures(value, arguments[0], path)
    if origin in (Union, UnionType):
        each = [departures(value, option, path) for option in arguments]
        return min(each, key=lambda found: (found == [path], len(found)))
    if origin is Literal:
        return [] if value in arguments else [path]
    if origin is list and isinstance(value, list):
        return [found for item in value for found in departures(item, arguments[0], path)]
    if is_typeddict(declared):
        return field_departures(value, declared) if isinstance(value, dict) else [path]
    return [] if isinstance(value, (int, float) if declared is float else origin or declared) else [path]


def field_departures(value, declared):
    found = []
    for name, field in get_type_hints(declared, include_extras=True).items():
        path = f"{declared.__name__}.{name}"
        if name in value:
            found += departures(value[name], field, path)
        elif get_origin(field) is not NotRequired and name in declared.__required_keys__:
            found.append(path)
    return found
