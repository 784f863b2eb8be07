"""What a program may rely on, as JSON: `python tests/released/surface.py > tests/released/VERSION.json`.

It describes the checkout that it is run in. Run it on a release. The OpenAPI document of 0.1.0 gave the standings the
rows of a log, so its file has the fields that they really had.
"""

import ast
import enum
import importlib
import inspect
import json
import os
import re
import sys
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.db import models
from django.urls import URLResolver, get_resolver

PUBLIC = ("rules_engine/**/*.py", "tournament/formats/*.py", "tournament/rosters/*.py", "tournament/models/*.py")


def surface():
    """Lines that every later release must have too."""
    files = [Path("scoring/models.py"), *(file for glob in PUBLIC for file in Path().glob(glob))]
    return sorted({*(line for file in files for line in _names(file)), *_routes(), *_api(), *_commands()})


def _names(file):
    module = importlib.import_module(".".join(file.with_suffix("").parts).removesuffix(".__init__"))
    for node in ast.parse(file.read_text(encoding="utf-8")).body:
        targets = [*getattr(node, "targets", ()), getattr(node, "target", None)]
        stored = [each.id for target in targets if target for each in ast.walk(target) if isinstance(each, ast.Name)]
        for name in [node.name] if hasattr(node, "name") else stored:
            if not name.startswith("_"):
                yield from _members(f"{module.__name__}.{name}", getattr(module, name), is_defined=not stored)


def _members(name, value, is_defined=True):
    yield name
    if not is_defined:
        return
    if inspect.isclass(value):
        for key, member in vars(value).items():
            if not key.startswith("_"):
                yield from _members(f"{name}.{key}", member, inspect.isfunction(member))
        if issubclass(value, enum.Enum | models.Model) or "__init__" not in vars(value):
            return
    for place, each in enumerate(inspect.signature(value).parameters.values()):
        argument = f"{name}({'*' if each.kind is each.KEYWORD_ONLY else place} {each.name})"
        yield from [argument, *([f"{argument} may be left out"] if each.default is not each.empty else [])]


def _routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        yield from _routes(each.url_patterns, route) if isinstance(each, URLResolver) else [f"/{route} {each.name}"]


def _api():
    schema = json.loads(json.dumps(importlib.import_module("tournament.project.api").api.get_openapi_schema()))

    def fields(part):
        for name in set(re.findall(r'#/components/schemas/(\w+)"', json.dumps(part))):
            for field, inner in schema["components"]["schemas"][name].get("properties", {}).items():
                yield from [field, *(f"{field}.{each}" for each in fields(inner))]

    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            call = f"{method.upper()} {path}"
            yield f"{call} is {operation['operationId']}"
            yield from (f"{call} takes {each['name']}" for each in operation["parameters"])
            yield from (f"{call} takes {field}" for field in fields(operation.get("requestBody")))
            yield from (f"{call} gives {field}" for field in fields(operation["responses"]))


def _commands():
    for name, app in get_commands().items():
        if app.startswith(("scoring", "tournament")):
            usage = load_command_class(app, name).create_parser("tanteo", name).format_usage()
            yield from (f"tanteo {name} {flag}".strip() for flag in ["", *re.findall(r"--[\w-]+", usage)])


if __name__ == "__main__":
    sys.path.insert(0, os.getcwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.project.settings"
    django.setup()
    print(json.dumps(surface(), indent=0))
