"""Lists what the user docs let a program rely on: `python tests/released/surface.py > tests/released/VERSION.json`.

It describes the checkout that it is run in, so run it on a release. The OpenAPI documents of 0.1.0 and 0.2.0 mixed up
schemas that shared a name, so their files have the fields that those calls really had.
"""

import importlib
import json
import os
import re
import sys
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

FOR_DEVELOPERS = ("architecture.md", "performance.md")
# What people print, share, bookmark or put in a proxy's configuration. An organizer's pages and a script's are not.
SHARED_ADDRESS = re.compile(
    r"/((t|s|j|invite|setup|rules|guide)/.*(?<!/remembered/)|p/\*/|judge/\*/(table/\*/)?|sheet/\*/|o/\*/(data/acta/\*/)?"
    r"|(backup|friendly|login|tablet)/|healthz)?"
)


def surface():
    """Returns the lines that every later release must have too."""
    return sorted({*_addresses(), *_api(), *_commands(), *_variables(), *_python_names()})


def _routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + re.sub("<[^>]*>", "*", str(each.pattern))
        yield from _routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def _addresses():
    return filter(SHARED_ADDRESS.fullmatch, _routes(get_resolver().url_patterns))


def _api():
    api = importlib.import_module("tournament.project.api").api
    schema = json.loads(json.dumps(api.get_openapi_schema(path_prefix="/api/v1/")))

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


def _user_docs():
    files = [Path("README.md"), *(file for file in Path("docs").rglob("*.md") if file.name not in FOR_DEVELOPERS)]
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def _variables():
    """Yields the environment variables that the docs name and the source reads."""
    source = "".join(file.read_text(encoding="utf-8") for file in Path("tournament").rglob("*.py"))
    named = re.findall(r"\b(?:TANTEO_[A-Z_]+|DATABASE_URL)\b", _user_docs())
    yield from (f"${name}" for name in named if f'"{name}"' in source)


def _python_names():
    docs, package = _user_docs(), r"(?:rules_engine|scoring|tournament)[\w.]*"
    for module, names in re.findall(rf"^from ({package}) import (.+)", docs, re.MULTILINE):
        yield from (f"python {module}:{name}" for name in names.split(", "))
    yield from (f"python {name}" for name in re.findall(rf"`({package}:\w+)`", docs))


if __name__ == "__main__":
    sys.path.insert(0, os.getcwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.project.settings"
    django.setup()
    print(json.dumps(surface(), indent=0))
