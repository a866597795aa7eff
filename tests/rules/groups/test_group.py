import pytest
from msgspec import json

from cipherday import limits
from cipherday.errors import Invalid
from cipherday.rules.groups import group as rules
from cipherday.rules.groups.group import Group

IDS = [f"{number:016d}" for number in range(2200)]
MEMBERS, REMOVED, NEWCOMER = tuple(IDS[:1100]), tuple(IDS[1100:2100]), IDS[-1]
FULL = Group("🦉" * limits.GROUP_NAME_LENGTH, IDS[0], MEMBERS, MEMBERS[-100:], REMOVED)


@pytest.mark.parametrize(
    ("player_id", "observer", "limit"),
    [
        (NEWCOMER, None, 1000),
        (NEWCOMER, True, 100),
        (IDS[0], True, 100),
        (MEMBERS[-1], False, 1000),
    ],
)
def test_neither_joining_nor_switching_passes_a_limit(player_id, observer, limit):
    with pytest.raises(Invalid) as caught:
        rules.join(FULL, player_id, observer)
    assert (caught.value.code, caught.value.params) == ("group_full", {"limit": limit})


def test_a_member_of_a_full_group_can_ask_again():
    assert rules.join(FULL, IDS[0], None) == FULL


def test_one_removal_too_many_forgets_the_earliest():
    assert rules.remove(FULL, IDS[1]).removed == (*REMOVED[1:], IDS[1])


def test_the_largest_group_leaves_room_for_its_receipts_within_the_manuals_45_kb():
    assert len(json.encode(FULL)) < 42_500
