import pytest
from redis.exceptions import ResponseError

from cipherday.store.backend.failures import Failures


@pytest.mark.parametrize(
    "reply", ["max requests limit exceeded. Limit: 500000", "DB capacity quota exceeded"]
)
def test_a_hosts_quota_is_a_503_and_the_log_names_it(reply, caplog):
    assert Failures().explain(ResponseError(reply)).code == "store_unavailable"
    assert "quota is used up" in caplog.text
