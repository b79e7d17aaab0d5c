"""What programs can rely on, as lines of text. A release's lines are pinned beside this file."""

import inspect
import re
from importlib import import_module
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.db.models import Model
from django.urls import get_resolver
from drf_spectacular.generators import SchemaGenerator

from shakaserver import celery_app

PYTHON_PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def api():
    """Each operation with its statuses and parameters, and each field of its bodies."""
    schema = SchemaGenerator().get_schema(public=True)
    lines = set()
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            lines |= {f"{route} takes {each['name']}" for each in operation.get("parameters", ())}
            bodies = {"takes": operation.get("requestBody")} | operation["responses"]
            for role, body in bodies.items():
                if body and not role.startswith(("4", "5")):
                    shape = body.get("content", {}).get("application/json", {}).get("schema", {})
                    lines.add(f"{route} {role} {_type(shape)}")
    for name, component in schema["components"]["schemas"].items():
        lines |= {f"{name} may be {value!r}" for value in component.get("enum", ())}
        for field, shape in component.get("properties", {}).items():
            need = "required" if field in component.get("required", ()) else "optional"
            lines.add(f"{name}.{field} {_type(shape)}, {need}")
    return lines


def _type(shape):
    if parts := shape.get("allOf") or shape.get("oneOf"):
        return " or ".join(map(_type, parts))
    if "items" in shape:
        return f"[{_type(shape['items'])}]"
    return shape.get("$ref", "").rpartition("/")[2] or shape.get("type", "nothing")


def commands():
    """Each of Shaka's commands, with its own arguments and their defaults."""

    lines = set()
    for name, app in get_commands().items():
        if app.startswith(("shakaserver", "puzzles", "accounts")):
            recorder = _Recorder()
            load_command_class(app, name).add_arguments(recorder)
            lines |= {name, *(f"{name} {flag}" for flag in recorder.flags)}
    return lines


class _Recorder:
    """Stands in for a parser, which has no public list of its arguments."""

    def __init__(self):
        self.flags = []

    def add_argument(self, *names, **options):
        self.flags += names
        if isinstance(default := options.get("default"), str | int):
            self.flags.append(f"{names[0]}={default}")
        self.flags += [f"{names[0]} {choice}" for choice in options.get("choices") or ()]

    def __getattr__(self, name):
        return lambda *args, **kwargs: self


def routes():
    """The pages and API paths. The admin's and allauth's own are theirs to keep."""

    def walk(patterns, prefix):
        for each in patterns:
            path = prefix + str(each.pattern)
            if not hasattr(each, "url_patterns"):
                yield path
            elif not path.startswith(("/admin/", "/accounts/")):
                yield from walk(each.url_patterns, path)

    return set(walk(get_resolver().url_patterns, "/"))


def tasks():
    for app in ("accounts", "puzzles.catalog", "puzzles.curation", "puzzles.play", "puzzles.rooms"):
        import_module(f"{app}.tasks")
    return {name for name in celery_app.tasks if not name.startswith("celery.")}


def python():
    """Each name that docs/python.md lists, with its arguments, members, or table and fields."""
    lines = set()
    for row in re.findall(r"^\| `.*", PYTHON_PAGE.read_text(), re.MULTILINE):
        module, *names = re.findall(r"`(.+?)`", row)
        for name in names:
            parts = _parts(getattr(import_module(module), name))
            lines.add(" ".join([f"{module}.{name}", *parts]))
    return lines


def _parts(thing):
    if inspect.isfunction(thing):
        return [f"{n}:{name}" for n, name in enumerate(inspect.signature(thing).parameters)]
    if not inspect.isclass(thing):
        return []
    if issubclass(thing, Model):
        return [thing._meta.db_table, *(field.name for field in thing._meta.concrete_fields)]
    members = {*vars(thing), *inspect.get_annotations(thing)}
    return sorted(name for name in members if not name.startswith("_"))
