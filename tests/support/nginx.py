"""A real nginx on loopback, with the configuration that `docs/hosting.md` gives."""

import re
import subprocess
from contextlib import contextmanager

from tests.support.programs import find_program
from tests.support.server import ROOT, Server
from tests.support.services import Service, free_port

_AROUND_IT = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    access_log off;
    server {{
        listen 127.0.0.1:{port} ssl;
        listen 127.0.0.1:{plain_port};
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {location}
    }}
}}
"""


class Nginx(Service):
    def __init__(self):
        super().__init__()
        self.plain_port, self.upstream_port = free_port(), free_port()
        self.origin = f"https://127.0.0.1:{self.port}"
        self.public_url = f"{self.origin}/table"

    def prepare(self):
        key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
        request = f"req -x509 {key} -subj /CN=localhost -out certificate.pem"
        subprocess.run(
            [find_program("openssl"), *request.split()], cwd=self.folder, check=True, capture_output=True
        )
        (self.folder / "nginx.conf").write_text(_AROUND_IT.format(location=self.location(), **vars(self)))

    def location(self):
        documented = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
        return documented.replace(":8000", f":{self.upstream_port}")

    def command(self):
        return [
            find_program("nginx", "/usr/sbin/nginx"),
            "-p",
            self.folder,
            "-c",
            "nginx.conf",
            "-e",
            "stderr",
        ]


@contextmanager
def behind_nginx(data, **environment):
    """Yields the proxy and the server."""
    with Nginx() as nginx:
        server = Server(data, PULSETABLE_PUBLIC_URL=nginx.public_url, **environment)
        server.port = nginx.upstream_port
        with server:
            yield nginx, server
