"""A real mail server on loopback."""

import email
import email.policy
import re
import socket

from aiosmtpd.controller import Controller


class MailServer:
    def __init__(self):
        self.received, self.refusals, self.controller = [], {}, None
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"smtp://127.0.0.1:{self.port}?from=tanteo@example.org"

    def start(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost")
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


def paths_in(mail):
    return re.findall(r"https?://[^/\s]+(/\S*)", mail.get_content())
