import runpy
import smtplib
import socket
import ssl
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from django.utils.translation import gettext as _

from tests.mail import secure_mail_server
from tests.refusals import refused
from tests.servers import ROOT
from tournament.core.services.lock import write_lock
from tournament.core.services.mail import Letter, check_may_ask_for_mail, queue_mail, without_mail
from tournament.core.services.mail_delivery import _deliver, deliver_mail
from tournament.core.services.rates import Rate, network_of
from tournament.models import Mail
from tournament.server.management.commands.serve import _check_registration


def greeting(number):
    return Letter(f"p{number}@example.org", _("Save") + "\nBcc: x@example.org", "Adéu") if number else None


def broken():
    raise KeyError


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def test_a_mail_with_a_key_goes_once_in_its_language(mail_server):
    queue_mail(broken)
    queue_mail(greeting, 0)
    queue_mail(greeting, 1, key="one", language="es")
    read_by_another_worker = Mail.objects.last()
    [mail] = mail_server.delivered()
    assert (mail["To"], mail["Subject"], mail["Bcc"]) == ("p1@example.org", "Guardar Bcc: x@example.org", None)
    assert mail.get_content().strip() == "Adéu"
    queue_mail(greeting, 1, key="one")
    _deliver(read_by_another_worker, server=None)
    assert mail_server.delivered() == []


def test_nothing_is_queued_in_silence_or_by_a_write_that_fails(mail_server):
    with without_mail():
        queue_mail(greeting, 1)

    def failing():
        with write_lock():
            queue_mail(greeting, 1)
            broken()

    with pytest.raises(KeyError):
        failing()
    assert not Mail.objects.exists()


@pytest.mark.parametrize("hangs", [False, True])
def test_mail_waits_for_a_server_that_fails_and_the_page_says_so(mail_server, visitor, settings, hangs):
    mail_server.stop()
    settings.EMAIL_TIMEOUT = 0.05
    queue_mail(greeting, 1)
    assert "not answering" not in visitor.get("/mail/status/").text
    with socket.create_server(("127.0.0.1", mail_server.port)) as silent:
        if not hangs:
            silent.close()
        with pytest.raises(OSError, match=r"refused|timed out"):
            deliver_mail()
    settings.EMAIL_TIMEOUT = 5
    with later(seconds=11):
        assert "not answering" in visitor.get("/mail/status/").text
        assert len(mail_server.start().delivered()) == 1
        assert "not answering" not in visitor.get("/mail/status/").text


def test_only_a_temporary_refusal_is_tried_again(mail_server):
    mail_server.refusals = {"p1@example.org": "450 Later", "p2@example.org": "550 Never"}
    for number in (1, 2, 3):
        queue_mail(greeting, number)
    assert [mail["To"] for mail in mail_server.delivered()] == ["p3@example.org"]
    mail_server.refusals = {}
    with later(minutes=11):
        assert [mail["To"] for mail in mail_server.delivered()] == ["p1@example.org"]


def test_a_visitor_cannot_flood_an_address(db):
    for number in range(5):
        check_may_ask_for_mail("ana@example.org", f"192.0.2.{number}")
    with refused("too_many_mails", 429):
        check_may_ask_for_mail("ANA@example.org", "192.0.2.9")


def test_a_rate_counts_each_subject_and_starts_again(db):
    rate = Rate("test", 2)
    assert [rate.take("a"), rate.take("a"), rate.take("a"), rate.take("b")] == [True, True, False, True]
    with later(minutes=61):
        assert [rate.take("a"), rate.take("a"), rate.take("a")] == [True, True, False]
    assert network_of("2001:db8::1") == network_of("2001:db8::2:2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("::ffff:192.0.2.2")


@pytest.mark.parametrize(
    ("server", "expected"),
    [
        ("a%40b:p%40ss@mail.example.org:587?from=liga@example.org", ("a@b", "p@ss", True, False, "liga@example.org")),
        ("a:b@mail.example.org:465", ("a", "b", False, True, "tanteo@liga.example.org")),
        ("a:b@127.0.0.1:2525", ("a", "b", False, False, "tanteo@liga.example.org")),
    ],
)
def test_a_password_never_leaves_in_the_clear(monkeypatch, server, expected):
    monkeypatch.setenv("TANTEO_EMAIL_URL", f"smtp://{server}")
    monkeypatch.setenv("TANTEO_URL", "https://liga.example.org")
    read = runpy.run_path(str(ROOT / "tournament/project/settings.py"))
    names = ("EMAIL_HOST_USER", "EMAIL_HOST_PASSWORD", "EMAIL_USE_TLS", "EMAIL_USE_SSL", "DEFAULT_FROM_EMAIL")
    assert tuple(read[name] for name in names) == expected


@pytest.mark.filterwarnings("ignore:Requiring AUTH")  # aiosmtpd does not count implicit TLS
@pytest.mark.parametrize("scheme", ["tls", "ssl"])
def test_mail_goes_over_tls_with_a_login_and_only_to_a_trusted_server(db, settings, monkeypatch, tmp_path, scheme):
    server = secure_mail_server(tmp_path, ("a@b", "p/ss#"), is_implicit=scheme == "ssl").start()

    def deliver_with(password):
        monkeypatch.setenv("TANTEO_EMAIL_URL", f"smtp://a%40b:{password}@127.0.0.1:{server.port}?{scheme}=1&from=a@b.c")
        monkeypatch.setenv("TANTEO_URL", "https://liga.example.org")
        for name, value in runpy.run_path(str(ROOT / "tournament/project/settings.py")).items():
            if "EMAIL" in name or name == "PUBLIC_URL":
                setattr(settings, name, value)
        queue_mail(greeting, 1, key="one")
        return [(mail["From"], mail["To"]) for mail in server.delivered()]

    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    try:
        with pytest.raises(ssl.SSLCertVerificationError):
            deliver_with("p%2Fss%23")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "mail.pem"))
        with pytest.raises(smtplib.SMTPAuthenticationError):
            deliver_with("wrong")
        assert deliver_with("p%2Fss%23") == [("a@b.c", "p1@example.org")]
    finally:
        server.stop()


@pytest.mark.parametrize("password", ["se/cret", "12/34", "12#34", "se?cret", "contrase%C3%B1a"])
def test_serve_refuses_a_mail_password_that_would_be_misread_and_does_not_show_it(settings, monkeypatch, password):
    monkeypatch.setenv("TANTEO_EMAIL_URL", f"smtp://localhost:{password}@127.0.0.1:587?from=a@b.c")
    read = runpy.run_path(str(ROOT / "tournament/project/settings.py"))
    settings.EMAIL_URL, settings.HAS_BAD_EMAIL_URL = read["EMAIL_URL"], read["HAS_BAD_EMAIL_URL"]
    with refused("registration") as refusal:
        _check_registration()
    assert (settings.EMAIL_URL, "%2F" in refusal.value.message) == ("", True)
