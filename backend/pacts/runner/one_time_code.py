"""The current code of an authenticator app."""

from __future__ import annotations

import hashlib
import re
import warnings
from urllib.parse import parse_qsl, urlsplit

_DIGESTS = {"sha1": hashlib.sha1, "sha256": hashlib.sha256, "sha512": hashlib.sha512}


def one_time_code(secret: str) -> str:
    """From a base 32 secret or an `otpauth:` address. Raises ValueError where it is neither."""
    import pyotp

    # pyotp's own reader refuses addresses that apps accept, such as one whose issuer is unlike its label.
    given = {"secret": secret}
    if secret.strip().lower().startswith("otpauth:"):
        address = urlsplit(secret.strip())
        given = dict(parse_qsl(address.query)) if address.netloc.lower() == "totp" else {}
    key, digest = re.sub(r"[\s-]", "", given.get("secret", "")), _DIGESTS.get(given.get("algorithm", "sha1").lower())
    if not key or not digest:
        raise ValueError("It is no base 32 secret, and no otpauth://totp address.")
    with warnings.catch_warnings():
        # The application chose the secret's length, and many choose 80 bits.
        warnings.filterwarnings("ignore", r"Loaded a \d+-bit OTP secret")
        if given.get("encoder") == "steam":
            return pyotp.contrib.Steam(key).now()
        digits, period = int(given.get("digits", 6)), int(given.get("period", 30))
        return pyotp.TOTP(key, digits=digits, digest=digest, interval=period).now()
