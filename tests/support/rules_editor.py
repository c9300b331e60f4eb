"""The rules editor as a browser with no screen would use it: it sends what the page holds, and nothing else."""

from urllib.parse import urlencode

from tests.support.cast import soup


def _value(control):
    if control.name == "select":
        return (control.select_one("[selected]") or control.option)["value"]
    if control.name == "textarea":
        return control.text.removeprefix("\n").replace("\n", "\r\n")
    return control.get("value", "").replace("\n", "")


class Editor:
    def __init__(self, gm, query=""):
        self.client, self.path = gm.pages, f"{gm.table}rules/edit/"
        self.page = gm.page(self.path + query)

    @property
    def fields(self):
        form = self.page.select_one("form:has(> [name=outline]), #editor")
        return {each["name"]: _value(each) for each in form.select("input, select, textarea")}

    def post(self, fields, *, live=True):
        body = urlencode(self.fields | fields)
        headers = {"HX-Request": "true"} if live else {}
        return self.client.post(
            self.path, body, "application/x-www-form-urlencoded", headers=headers, follow=True
        )

    def send(self, fields, *, live=True):
        response = self.post(fields, live=live)
        assert response.status_code == 200, response.text
        self.page = soup(response)
        return self

    def _within(self, group):
        part = self.page.select_one(".part.open") or self.page.select_one("#about")
        return part.select_one(f"[aria-label='{group}']") if group else part

    def control(self, label, group=None):
        found = next(each for each in self._within(group).select("label") if each.text.strip() == label)
        return self.page.find(id=found["for"])

    def value(self, label, group=None):
        return _value(self.control(label, group))

    def problem(self, label, group=None):
        control = self.control(label, group)
        return control.get("aria-invalid") and self.page.find(id=control["aria-describedby"]).text

    def fill(self, group=None, **typed):
        """By label, with `_` for a space. In the open part, or with none, in the game's own inputs."""
        controls = {
            self.control(label.replace("_", " "), group)["name"]: text for label, text in typed.items()
        }
        return self.send(controls)

    def press(self, name, group=None):
        def named(button):
            return button.get("aria-label") or (button.b or button).text.strip()

        scope = self._within(group) if group else self.page
        button = next(each for each in scope.select("button[name]") if named(each) == name)
        return self.send({button["name"]: button.get("value", "")}, live=button.has_attr("hx-post"))

    def finish(self):
        return self.send({"finish": ""}, live=False)

    def save(self):
        self.finish()
        return self.press("Save the rules") if self.page.select_one("[name=save]") else self

    def text(self, selector="main"):
        return " ".join(self.page.select_one(selector).get_text(" ").split()).replace(" %", "%")

    def parts(self, section):
        return [each.text for each in self.page.select(f"#{section} .opener b")]
