"""Zips of notes, going in and coming out."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support import props
from tests.support.moving import body_of


def zipped(files, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def send(gm, files):
    return gm.call(
        "POST", f"/campaigns/{gm.campaign}/cases/import", files if isinstance(files, bytes) else zipped(files)
    )


def taken_in(gm, files):
    response = send(gm, files)
    assert response.status_code == 201, response.text
    return response.json()


def reasons(report):
    return {each["name"]: each["reason"] for each in report["skipped"]}


def taken_out(gm, case):
    return body_of(gm.call("GET", f"/campaigns/{gm.campaign}/cases/{case}/export"))


def by_title(caller):
    return {
        line["title"]: props.read(caller, line["id"])
        for line in caller.get(f"/campaigns/{caller.campaign}/props")["props"]
    }
