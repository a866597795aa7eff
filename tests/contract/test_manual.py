"""The manual's tables and links against the code."""

import re
from typing import get_args

import pytest

from cipherday.errors import ErrorCode
from cipherday.settings import VARIABLES
from tests.support.refusals import raised_refusals
from tests.support.service import ROOT

# Without errors.py, which lists every code whether or not anything raises it.
SOURCE = "".join(
    path.read_text() for path in (ROOT / "service").rglob("*.py") if path.name != "errors.py"
)


def test_every_error_code_is_listed_with_its_status():
    rows = re.findall(r"^\| (\d{3})[^|]*\|([^|]+)\|", (ROOT / "docs/errors.md").read_text(), re.M)
    listed = {(status, code) for status, codes in rows for code in re.findall(r"`(\w+)`", codes)}
    raised = {(str(refusal.status), refusal.code) for refusal in raised_refusals()}
    assert len(raised) > 50
    assert raised - listed == set()
    assert {code for _, code in listed} == set(get_args(ErrorCode))
    assert [code for code in get_args(ErrorCode) if f'"{code}"' not in SOURCE] == []


def test_every_setting_is_listed():
    listed = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/settings.md").read_text(), re.M)
    assert sorted(listed) == sorted(variable.name for variable in VARIABLES)


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / (target or page.name)
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
