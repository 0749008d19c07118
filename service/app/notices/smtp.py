"""Handing one mail to the operator's server."""

import smtplib
import ssl
from contextlib import closing, suppress
from email.message import EmailMessage
from email.utils import formatdate, parseaddr

from tablescribe.service.app.notices.delivery import PATIENCE_SECONDS, Undelivered
from tablescribe.service.settings import MailServer


def send_mail(server: MailServer, to: str, subject: str, text: str, mail_id: str) -> None:
    sender = parseaddr(server.sender)[1]
    domain = sender.rpartition("@")[2]
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = server.sender, to, subject
    message["Date"], message["Message-ID"] = formatdate(usegmt=True), f"<{mail_id}@{domain}>"
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(text, cte="quoted-printable")
    try:
        with closing(_connect(server, domain)) as connection:
            if server.security == "starttls":
                connection.starttls(context=ssl.create_default_context())
            if server.user:
                connection.login(server.user, server.password)
            connection.send_message(message, sender, [to])
            with suppress(OSError):
                connection.quit()
    # A server's own words may quote the address, so only its code is passed on.
    except smtplib.SMTPRecipientsRefused as error:
        code, _ = error.recipients[to]
        raise Undelivered(f"the mail server refused the recipient ({code})", is_final=code >= 500) from None
    except smtplib.SMTPAuthenticationError as error:
        raise Undelivered(f"the mail server refused the user or password ({error.smtp_code})") from None
    except smtplib.SMTPResponseException as error:
        raise Undelivered(f"the mail server answered {error.smtp_code}") from None
    except (OSError, UnicodeError) as error:
        raise Undelivered(f"the mail server could not be used: {error}") from None


def _connect(server: MailServer, domain: str) -> smtplib.SMTP:
    if server.security == "tls":
        context = ssl.create_default_context()
        return smtplib.SMTP_SSL(server.host, server.port, domain, timeout=PATIENCE_SECONDS, context=context)
    return smtplib.SMTP(server.host, server.port, domain, timeout=PATIENCE_SECONDS)
