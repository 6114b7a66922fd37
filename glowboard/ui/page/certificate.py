"""The certificate for HTTPS, which this computer signs itself."""

import ssl
import tempfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from glowboard.errors import GlowboardError
from glowboard.storage.disk import Disk
from glowboard.storage.folders import config_folder

LIFE = timedelta(days=820)
"""Apple's systems take none that lasts more than 825."""
_DAY = timedelta(days=1)


def tls_context(host: str, offline: bool = False) -> ssl.SSLContext:
    """The certificate is kept while it serves, since a browser warns again of each new one.

    While `offline`, any name serves: the address will most likely be the one that it was.
    """
    path, name = config_folder() / "page-certificate.pem", _name_of(host)
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        if _serves(x509.load_pem_x509_certificate(path.read_bytes()), None if offline else name):
            return _loaded(path)
    made = _key_and_certificate(name)
    try:
        Disk().replace(path, made, private=True)
        return _loaded(path)
    except OSError:  # On a read-only disk it lasts for this run.
        with tempfile.NamedTemporaryFile(buffering=0) as file:
            file.write(made)
            return _loaded(Path(file.name))


def pinned_context(host: str) -> tuple[ssl.SSLContext, str]:
    """For guests, with its fingerprint. Their links hold that, so it is kept whatever its name and dates.

    Raises GlowboardError.
    """
    path = config_folder() / "guest-certificate.pem"
    try:
        with suppress(OSError, ValueError):
            return _loaded(path), _fingerprint(path)
        Disk().replace(path, _key_and_certificate(_name_of(host)), private=True)
        return _loaded(path), _fingerprint(path)
    except OSError as error:
        raise GlowboardError(f"{path}: the certificate for guests cannot be kept: {error.strerror}") from error


def _fingerprint(path: Path) -> str:
    return x509.load_pem_x509_certificate(path.read_bytes()).fingerprint(hashes.SHA256()).hex()


def _loaded(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def _name_of(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _serves(certificate: x509.Certificate, name: x509.GeneralName | None) -> bool:
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    in_date = certificate.not_valid_before_utc <= datetime.now(UTC) < certificate.not_valid_after_utc - _DAY
    return in_date and (name is None or name in list(names))


def _key_and_certificate(name: x509.GeneralName) -> bytes:
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - _DAY
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Glowboard")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFE)
        .add_extension(x509.SubjectAlternativeName([name]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
