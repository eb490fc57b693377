"""Random taps on three phones. CROWD_TAPS and CROWD_SEED change the long run."""

import os
from collections import Counter
from itertools import cycle

import pytest

from companion.web.table.screens.menu import OwnerForm
from companion.web.taps.tap import TapForm
from tests.browser.crowd.evening import Evening
from tests.browser.crowd.scenes import SCENES
from tests.forks import ForkedServer

SHORT_RUN, LONG_RUN, LONGEST_EVENING = 20, 2000, 200
TAPS = int(os.environ.get("CROWD_TAPS", LONG_RUN))
SEED = int(os.environ.get("CROWD_SEED", 1674))
UNJUDGED = """
from companion.scoring.log.conflicts import IncomingTap
IncomingTap.find_conflict = lambda *_: None"""


def forms_under(base):
    own = {base.do} if "do" in vars(base) else set()
    return own.union(*map(forms_under, base.__subclasses__()))


def test_every_tap_is_recorded_once_as_meant_or_its_owner_is_told(new_phone, tmp_path):
    with ForkedServer(tmp_path / "data") as server:
        faults, outcomes = Evening(server, "nazareen", SEED).play(new_phone, SHORT_RUN)
    assert not faults, "\n".join(faults)
    assert outcomes["recorded"] > SHORT_RUN / 4


@pytest.mark.soak
def test_no_tap_goes_astray_in_a_long_run_through_every_form(new_phone, tmp_path):
    faults, outcomes, forms = [], Counter(), Counter()
    taps = min(LONGEST_EVENING, TAPS // len(SCENES))
    for seed, scene in zip(range(SEED, SEED + TAPS // taps), cycle(SCENES)):
        (folder := tmp_path / str(seed)).mkdir()
        with ForkedServer(folder / "data") as server:
            evening = Evening(server, scene, seed)
            found, met = evening.play(new_phone, taps)
        faults += [f"{scene}, seed {seed}: {fault}" for fault in found]
        outcomes, forms = outcomes + met, forms + evening.forms_sent
    print(dict(forms), dict(outcomes), sep="\n")
    assert not faults, "\n".join(faults)
    assert outcomes["recorded"] > TAPS / 4
    if TAPS >= LONG_RUN:
        assert forms.pop("answer") > TAPS / 20
        assert {*forms} == forms_under(TapForm) - {OwnerForm.do}


@pytest.mark.soak
@pytest.mark.parametrize("without", ["the server's judging", "the second to react"])
def test_it_finds_faults_once_the_fix_is_out(new_phone, tmp_path, without):
    data, is_server = tmp_path / "data", "server" in without
    with ForkedServer(data, first=UNJUDGED if is_server else "") as server:
        runs = (
            Evening(server, "nazareen", seed).play(new_phone, 20, leaps=0 if is_server else 2000)[0]
            for seed in range(1, 9)
        )
        assert any("ANOTHER MEANING" in fault for faults in runs for fault in faults)
