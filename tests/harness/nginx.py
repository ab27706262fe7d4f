"""An nginx of the test's own, in one process."""

from .connection import Connection
from .messages import PUBLIC
from .processes import Server, find_program

MAIN_CONFIG = """
daemon off; master_process off; pid pid; error_log stderr; events {}
http {
  access_log off; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
  include site.conf;
}
"""


class Nginx(Server):
    """Stands in for a node's public side. With `tls`, an ssl.SSLContext, requests go over TLS."""

    def __init__(self, folder):
        super().__init__(folder)
        self.ports = {PUBLIC: self.port}
        self.tls = None

    def serve(self, site):
        """`site` goes in the http block, and must listen on `address`."""
        (self.folder / "nginx.conf").write_text(MAIN_CONFIG)
        (self.folder / "site.conf").write_text(site)
        self.start()

    def send(self, request):
        with Connection(self.port, tls=self.tls) as connection:
            return connection.exchange(request)

    def _command(self):
        return [find_program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def _ping(self):
        Connection(self.port).close()
