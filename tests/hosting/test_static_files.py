import gzip
from unittest.mock import Mock

import httpx
from asgiref.sync import async_to_sync
from django.test import AsyncClient

from config import static_files
from tests.support.server import ROOT


def test_a_stylesheet_is_sent_gzipped_and_not_sent_again_while_it_is_unchanged(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        first = client.get("/static/css/table.css")
        again = client.get("/static/css/table.css", headers={"If-None-Match": first.headers["ETag"]})
        plain = client.get("/static/css/table.css", headers={"Accept-Encoding": "identity"})
    assert first.content == plain.content == (ROOT / "static/css/table.css").read_bytes()
    assert first.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    assert first.headers["Content-Type"].startswith("text/css")
    assert again.status_code == 304


def test_a_static_file_is_compressed_once_however_often_it_is_asked_for(settings, monkeypatch):
    settings.MIDDLEWARE = ["config.static_files.CompressedStaticFiles"]
    compress = Mock(wraps=static_files.compress_string)
    monkeypatch.setattr(static_files, "compress_string", compress)
    get = async_to_sync(AsyncClient().get)
    sent = [get("/static/css/base.css", headers={"Accept-Encoding": "gzip"}).content for _ in range(3)]
    assert set(map(gzip.decompress, sent)) == {(ROOT / "static/css/base.css").read_bytes()}
    assert compress.call_count == 1
