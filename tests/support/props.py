"""Props and pictures for tests."""

from io import BytesIO

from PIL import Image

from tests.support.cast import soup


def prepare(gm, kind="handout", title="The telegram", **fields):
    """The new prop's id."""
    return gm.do("prop.create", kind=kind, title=title, **fields)[0]["facts"]["prop"]


def new_case(gm, title="The Night Train", **fields):
    return gm.do("case.create", title=title, **fields)[0]["facts"]["case"]


def new_note(caller, title="Suspects", **fields):
    return caller.do("note.create", title=title, **fields)[0]["facts"]["prop"]


def library(caller, q=""):
    """The titles of all that they know, or of what a search finds."""
    return [prop["title"] for prop in caller.get(f"/campaigns/{caller.campaign}/library?q={q}")["props"]]


def read(caller, prop):
    return caller.get(f"/campaigns/{caller.campaign}/props/{prop}")


def titles(caller):
    return [prop["title"] for prop in caller.get(f"/campaigns/{caller.campaign}/props")["props"]]


def edit(gm, prop, **fields):
    return gm.do("prop.edit", prop=prop, based_on=read(gm, prop)["revisions"], **fields)


def picture(size=(40, 20), colour="red", kind="PNG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def upload(gm, content):
    return gm.call("POST", f"/campaigns/{gm.campaign}/props/images", content)


def next_frame(caller):
    """A function that polls as a page opened now would."""
    page = caller.page()
    query = {
        "after": page.select_one("#entries")["data-cursor"],
        "panel": [f"{panel['id']}:{panel['data-panel']}" for panel in page.select("[data-panel]")],
    }
    return lambda: caller.pages.get(f"{caller.table}frames/", query)


class Editor:
    """A form of the library's, filled in and posted as a browser would."""

    def __init__(self, gm, path, under="props"):
        self.gm, self.form = gm, gm.page(f"{gm.table}{under}/{path}/").select_one("#prop-editor")

    @property
    def values(self):
        inputs = self.form.select("input:not([type=file], [type=checkbox])")
        boxes = {box["name"]: box.text.removeprefix("\n") for box in self.form.select("textarea")}
        chosen = {each.parent["name"]: each["value"] for each in self.form.select("option[selected]")}
        return {field["name"]: field["value"] for field in inputs} | boxes | chosen

    def save(self, **typed):
        """Whether it was saved. If not, `form` is what came back."""
        response = self.gm.pages.post(self.form["action"], self.values | typed)
        if response.status_code == 200:
            self.form = soup(response).select_one("#prop-editor")
        return {302: True, 200: False}[response.status_code]
