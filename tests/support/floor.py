"""What the oldest supported browsers lack, by MDN's browser-compat-data, and where a file uses it.

It goes by names, so it misses a new argument to an old function, and new syntax in a script.
"""

import json
import re
import sys
from functools import cache
from pathlib import Path

from tests.support.programs import missing

FLOOR = {"safari_ios": "16.4", "safari": "16.4", "chrome": "117", "firefox": "121"}
DATA = Path(sys.prefix, "node_modules/@mdn/browser-compat-data/data.json")


def version(text):
    return [int(part) for part in text.lstrip("≤").split(".")]


def first_version(feature, browser):
    """The first that has it unprefixed and by default, or None."""
    support = feature["__compat"]["support"].get(browser, [])
    versions = [
        each["version_added"]
        for each in (support if isinstance(support, list) else [support])
        if each["version_added"] not in (False, "preview")
        and not each.keys() & {"flags", "prefix", "alternative_name"}
    ]
    return min(versions, key=version, default=None)


def works(feature):
    firsts = {browser: first_version(feature, browser) for browser in FLOOR}
    return all(first and version(first) <= version(FLOOR[browser]) for browser, first in firsts.items())


@cache
def data():
    if not DATA.exists():
        missing("MDN's browser-compat-data")
    return json.loads(DATA.read_text())


def features(tree, depth):
    for name, feature in tree.items():
        if name != "__compat":
            if "__compat" in feature:
                yield name.removesuffix("_static"), feature
            if depth > 1:
                yield from features(feature, depth - 1)


def lacking(*named_features):
    """The names of which no meaning works."""
    named = [each for some in named_features for each in some]
    return {name for name, _ in named} - {name for name, feature in named if works(feature)}


@cache
def patterns():
    """For each kind of file: a pattern that finds names, and the names that are too new there."""
    css, html, builtins = data()["css"], data()["html"], data()["javascript"]["builtins"]
    classes = {**data()["api"], **builtins}
    # A new class is caught by its own name. Its members' names would only be mistaken for ours.
    members = lacking(*(features(each, 1) for each in classes.values() if works(each)))
    values = {
        f"{name}: {value}"
        for name, style in css["properties"].items()
        for value in lacking(features(style, 1))
    }
    selectors = (r"(?<=\S)::?([a-z-]+)", lacking(features(css["selectors"], 1)))
    markup = [
        (r"<([a-z]+)", lacking(features(html["elements"], 1))),
        (
            r"\s([a-z]+)(?=[\s=>])",
            lacking(features(html["global_attributes"], 1), features(html["elements"], 2)),
        ),
    ]
    return {
        ".js": [
            (r"(?<!\.)(?<!dataset)\.([A-Za-z]+)", members),
            (r"\b([A-Z]\w+)[.(]", lacking(features(classes, 1))),
            selectors,
        ],
        ".css": [
            (r"[{;]\s*([a-z-]+):", lacking(features(css["properties"], 1))),
            (r"[{;]\s*([a-z-]+: [a-z-]+)", values),
            (r"[ (]([a-z-]+)\(", lacking(features(css["types"], 3))),
            (r"@([a-z-]+)", lacking(features(css["at-rules"], 1))),
            (r"(&)", {"&"}),
            selectors,
        ],
        ".html": markup,
        ".jinja": markup,
    }


def too_new(text, suffix):
    if suffix in (".html", ".jinja"):
        text = re.sub(r"(?s){[%{#].*?[%}#]}", "", text)
        text = "".join(re.findall(r"<[^>]*>", re.sub(r'="[^"]*"', "=", text)))
    else:
        text = re.sub(r"(?s)/\*.*?\*/", "", text)
    return {
        name for pattern, names in patterns()[suffix] for name in re.findall(pattern, text) if name in names
    }
