"""A mail server, a chat service and a push service on loopback, which answer as a test says."""

import asyncio
import json
import re
import secrets
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from aiosmtpd.smtp import SMTP
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode


class Mailbox:
    """`refusals` maps an address, to or from, to its reply. `answers` are for the next messages."""

    def __init__(self):
        self.received, self.refusals, self.answers = [], {}, []
        self.port = None

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refusals:
            return self.refusals[address]
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.answers:
            return self.answers.pop(0)
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.received.append((envelope.rcpt_tos, message))
        return "250 OK"

    def to(self, user):
        return [message for addresses, message in self.received if user.email in addresses]

    def bodies(self, user):
        return [message.get_content() for message in self.to(user)]


@contextmanager
def mail_server(ssl=None, **options):
    """With `ssl` it speaks TLS from the first byte. The options are aiosmtpd's."""
    mailbox, loop = Mailbox(), asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    listen = loop.create_server(
        lambda: SMTP(mailbox, hostname="club", loop=loop, **options), "127.0.0.1", 0, ssl=ssl
    )
    server = asyncio.run_coroutine_threadsafe(listen, loop).result()
    mailbox.port = server.sockets[0].getsockname()[1]
    yield mailbox
    loop.call_soon_threadsafe(server.close)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()


class Chat(ThreadingHTTPServer):
    """`answers` are (status, headers[, body]) for the next requests. It hangs unless `awake`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Hook)
        self.requests, self.posts, self.answers = [], [], []
        self.agent = None
        self.awake = threading.Event()
        self.awake.set()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.discord = f"{self.origin}/api/webhooks/123/secret-key"
        self.slack = f"{self.origin}/services/T1/B2/secret-key"

    @property
    def said(self):
        return [post.get("content") or post["text"] for post in self.posts]

    def read(self, headers, body):
        return json.loads(body)

    def forget(self):
        self.requests.clear()
        self.posts.clear()


class PushService(Chat):
    """The service and the browser in one: it checks who signed a message, and decrypts it."""

    def __init__(self):
        super().__init__()
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": f"{self.origin}/push/a-phone",
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self.secret),
        }

    def read(self, headers, body):
        assert headers["Content-Encoding"] == "aes128gcm"  # RFC 8291
        assert int(headers["TTL"]) > 0  # RFC 8030
        token, key = re.fullmatch(r"vapid t=(.+), ?k=(.+)", headers["Authorization"]).groups()
        signed, _, signature = token.rpartition(".")
        pair = urlsafe_base64_decode(signature)
        signer = ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), urlsafe_base64_decode(key)
        )
        halves = int.from_bytes(pair[:32]), int.from_bytes(pair[32:])
        signer.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
        assert json.loads(urlsafe_base64_decode(signed.split(".")[1]))["aud"] == self.origin
        message = http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret)
        return json.loads(message) | {"signed_by": key}


class _Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        chat = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chat.requests.append(self.path)
        chat.agent = self.headers["User-Agent"]
        chat.awake.wait()
        status, headers, *reply = chat.answers.pop(0) if chat.answers else (204, {})
        if status < 300:
            chat.posts.append(chat.read(self.headers, body))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.writelines(reply)

    do_GET = do_POST  # noqa: N815

    def log_message(self, *arguments):
        pass


@contextmanager
def chat_server(kind=Chat):
    with kind() as chat:
        threading.Thread(target=chat.serve_forever, args=[0.01], daemon=True).start()
        yield chat
        chat.awake.set()
        chat.shutdown()
