"""A real mail server on loopback."""

import email
import email.policy
import re
import socket
import ssl
import subprocess

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult


class MailServer:
    def __init__(self, **options):
        self.options = {"hostname": "127.0.0.1", "server_hostname": "localhost", **options}
        self.received, self.refusals, self.controller = [], {}, None
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"smtp://127.0.0.1:{self.port}?from=tanteo@example.org"

    def start(self):
        self.controller = Controller(self, port=self.port, **self.options)
        self.controller.start()
        return self

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def delivered(self):
        """Sends what this process's site has queued, and returns the mails that have arrived since the last call."""
        from tournament.core.services.mail_delivery import deliver_mail  # noqa: PLC0415 - a benchmark has no Django

        deliver_mail()
        arrived, self.received = self.received, []
        return arrived


def secure_mail_server(folder, login, *, is_implicit):
    """Returns one that takes mail only over TLS and with that login. Its certificate is the folder's `mail.pem`."""
    files = folder / "mail.pem", folder / "mail.key"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=mail"
    command = ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*command, "-out", files[0], "-keyout", files[1]], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*files)

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login.decode(), given.password.decode()) == login, handled=False)

    tls = {"ssl_context": context} if is_implicit else {"tls_context": context, "require_starttls": True}
    return MailServer(authenticator=check, auth_required=True, auth_require_tls=not is_implicit, **tls)


def paths_in(mail):
    return re.findall(r"https?://[^/\s]+(/\S*)", mail.get_content())
