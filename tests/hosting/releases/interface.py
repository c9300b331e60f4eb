"""All that a release offers to programs, hosts and games, and what a later version would have to break."""

import inspect
import re
from argparse import ArgumentParser
from hashlib import sha256
from importlib import import_module
from pathlib import Path

from django.test import Client
from django.urls import URLResolver, get_resolver

from config.cli import COMMANDS

ROOT = Path(__file__).parents[3]
_PACKAGES = ("rules", "rules.dice", "rules.tva", "rules.timeless", "rules.sufficiently_advanced")
_MODULES = ("rules.fields", "rules.chronicle")
_CLASSES = (("characters.builders.base", "Builder"), ("characters.forms", "NameField"))


def offered():
    return {
        "routes": sorted(set(_routes(get_resolver()))),
        "flags": sorted(_flags()),
        "settings": sorted(_settings()),
        "names": sorted(_names()),
        "tug": sorted(_tug()),
        "api": Client().get("/api/v1/openapi.json").json(),
    }


def _routes(resolver, prefix="/"):
    for each in resolver.url_patterns:
        path = prefix + re.sub(r"<[^>]*>", "*", str(each.pattern))
        yield from _routes(each, path) if isinstance(each, URLResolver) else [path]


def _flags():
    for name, command in COMMANDS.items():
        parser = ArgumentParser()
        command.add_arguments(parser)
        yield name
        yield from (f"{name} {flag}" for flag in set(re.findall(r"--[a-z-]+", parser.format_help())))


def _settings():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("config/**/*.py"))
    return set(re.findall(r'"(PULSETABLE_[A-Z_]+|DATABASE_URL|REDIS_URL)"', source))


def _names():
    owners = [(name, import_module(name).__all__) for name in _PACKAGES]
    owners += [(name, _defined_in(import_module(name))) for name in _MODULES]
    owners += [(module, [name]) for module, name in _CLASSES]
    for module, names in owners:
        for name in names:
            yield f"{module}.{name}"
            yield from (
                f"{module}.{name}.{member}" for member in _members(getattr(import_module(module), name))
            )


def _defined_in(module):
    return re.findall(r"^(?:class |def )?([A-Za-z]\w*)(?:[(:]| =)", inspect.getsource(module), re.MULTILINE)


def _members(thing):
    """Those of our own classes, with the attributes that they declare or set."""
    names = set()
    for base in (thing if inspect.isclass(thing) else type(thing)).__mro__:
        if base.__module__.startswith(("rules", "characters")) and "[" not in base.__name__:
            names |= {*vars(base), *inspect.get_annotations(base)}
            names |= set(re.findall(r"self\.(\w+)(?=[:,].* = | = )", inspect.getsource(base)))
    return {name for name in names if not name.startswith(("_", "model_"))}


def _tug():
    folder = ROOT / "tests/contract/tug"
    for path in (*folder.glob("*.py"), *folder.rglob("*.html")):
        yield f"{path.relative_to(folder).as_posix()} {sha256(path.read_bytes()).hexdigest()}"


def api_breaks(old, new):
    """Each way in which a program that was written for the `old` schema could fail with the `new`."""
    for path, calls in old["paths"].items():
        for method, was in calls.items():
            where = f"{method.upper()} {path}"
            if (now := new["paths"].get(path, {}).get(method)) is None:
                yield f"{where} is gone"
                continue
            sent, received = _Comparison(old, new, sending=True), _Comparison(old, new, sending=False)
            yield from sent.breaks(_parameters(was), _parameters(now), where)
            yield from sent.breaks(_body(was.get("requestBody")), _body(now.get("requestBody")), where)
            for status, answer in was["responses"].items():
                if status not in now["responses"]:
                    yield f"{where} no longer answers {status}"
                else:
                    yield from received.breaks(
                        _body(answer), _body(now["responses"][status]), f"{where} {status}"
                    )


def _parameters(call):
    given = call.get("parameters", [])
    return {
        "properties": {each["name"]: each["schema"] for each in given},
        "required": [each["name"] for each in given if each.get("required")],
    }


def _body(part):
    return {"properties": {kind: each["schema"] for kind, each in (part or {}).get("content", {}).items()}}


class _Comparison:
    """What was sent must still be taken. What was received must still come, and be of its old kind."""

    def __init__(self, old, new, *, sending):
        self.old, self.new, self.sending = old, new, sending

    def breaks(self, was, now, where):
        were, are = _choices(was, self.old), _choices(now, self.new)
        if len(were) == len(are) == 1:
            yield from self._of_one(were[0], are[0], where)
            return
        for each in were if self.sending else are:
            others = [other for other in (are if self.sending else were) if _tag(other) == _tag(each)]
            pairs = [(each, other) if self.sending else (other, each) for other in others]
            tries = [list(self._of_one(*pair, f"{where} {_tag(each)}".strip())) for pair in pairs]
            yield from min(tries, key=len, default=[f"{where} has lost {_tag(each)}"])

    def _of_one(self, was, now, where):
        narrow, wide = (was, now) if self.sending else (now, was)
        if "type" in narrow and wide.get("type", narrow["type"]) != narrow["type"]:
            yield f"{where} has another type"
        if "enum" in now and not set(was.get("enum", [None])) <= set(now["enum"]):
            yield f"{where} has lost a value"
        for name in set(wide.get("required", [])) - set(narrow.get("required", [])):
            yield f"{where} {'now needs' if self.sending else 'may leave out'} {name}"
        if self.sending:
            for bounds, sign in (
                (("maximum", "maxLength", "maxItems"), 1),
                (("minimum", "minLength", "minItems"), -1),
            ):
                for bound in was.keys() & now.keys() & set(bounds):
                    if sign * now[bound] < sign * was[bound]:
                        yield f"{where} has a tighter {bound}"
        for name, schema in was.get("properties", {}).items():
            if name not in now.get("properties", {}):
                yield f"{where} has lost {name}"
            else:
                yield from self.breaks(schema, now["properties"][name], f"{where} {name}")
        for part in ("items", "additionalProperties"):
            if isinstance(was.get(part), dict) and isinstance(now.get(part), dict):
                yield from self.breaks(was[part], now[part], where)


def _choices(schema, api):
    if "$ref" in schema:
        return _choices(api["components"]["schemas"][schema["$ref"].rpartition("/")[2]], api)
    members = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")  # Ninja wraps one model so.
    return [choice for member in members for choice in _choices(member, api)] if members else [schema]


def _tag(schema):
    """The action or game that a member of a union is for."""
    return "".join(schema.get("properties", {}).get(name, {}).get("const", "") for name in ("action", "game"))
