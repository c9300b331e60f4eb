from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.text import compress_string
from servestatic.middleware import ServeStaticMiddleware

_compressed: dict[str, tuple[str, bytes]] = {}
"""Each file's ETag when it was compressed, and the result, by its path."""


class CompressedStaticFiles(ServeStaticMiddleware):
    """ServeStatic compresses only in a build step, and there is none. So a file is compressed when first asked for."""

    @staticmethod
    async def aserve(static_file: Any, request: HttpRequest) -> Any:
        response = await ServeStaticMiddleware.aserve(static_file, request)
        if not request.path.endswith((".css", ".js", ".svg")):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        wanted = request.method == "GET" and "gzip" in request.headers.get("Accept-Encoding", "")
        if response.status_code != 200 or not wanted:
            return response
        etag, content = _compressed.get(request.path, ("", b""))
        if etag != response["ETag"]:
            content = compress_string(b"".join([chunk async for chunk in response]))
            _compressed[request.path] = response["ETag"], content
        whole = HttpResponse(content, headers=response.headers)
        whole["Content-Encoding"], whole["Content-Length"] = "gzip", len(content)
        return whole
