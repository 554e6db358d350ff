import hashlib

import pyotp
import pytest
from pacts.domain.secrets import Secrets
from pacts.runner.variables import Variables

SHORT = "MFRGGZDFMZTWQ2LK"  # 80 bits


@pytest.mark.parametrize(
    ("given", "options"),
    [
        (SHORT, {}),
        ("mfrg gzdf-mztw q2lk", {}),
        (f"otpauth://totp/ana?secret={SHORT}&algorithm=sha1", {}),
        (f"otpauth://totp/Shop:ana?secret={SHORT}&issuer=shop.test", {}),
        (
            f"otpauth://totp/ana?secret={SHORT}&algorithm=Sha256&digits=8&period=60",
            {"digest": hashlib.sha256, "digits": 8, "interval": 60},
        ),
    ],
)
def test_a_secret_as_applications_give_it(recwarn, given, options):
    code = Variables({"OTP": given}, Secrets())["totp:OTP"]
    assert not recwarn
    assert pyotp.TOTP(SHORT, **options).verify(code, valid_window=1)


@pytest.mark.parametrize(
    "given",
    [
        "",
        "1!",
        "otpauth://totp/ana",
        f"otpauth://hotp/ana?secret={SHORT}",
        f"otpauth://totp/a?secret={SHORT}&algorithm=md5",
    ],
)
def test_what_gives_no_code_has_no_value(given):
    assert "totp:OTP" not in Variables({"OTP": given}, Secrets())
