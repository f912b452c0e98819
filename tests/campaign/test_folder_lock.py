import pytest

from campaign.folder_lock import folder_held
from rules.reasons import Refusal


def test_the_parts_of_one_site_share_a_folder(tmp_path):
    with folder_held(tmp_path, shared=True), folder_held(tmp_path, shared=True):
        assert [each.stat().st_size for each in tmp_path.iterdir()] == [0]  # so a full disk will do


@pytest.mark.parametrize(("first", "second"), [(True, False), (False, True)])
def test_a_whole_site_shares_with_no_part_of_another(tmp_path, first, second):
    with (
        folder_held(tmp_path, shared=first),
        pytest.raises(Refusal, match="is in use"),
        folder_held(tmp_path, shared=second),
    ):
        pass
