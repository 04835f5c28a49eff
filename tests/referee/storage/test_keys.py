"""A Meeple's key belongs to the Meeple, whatever they are called."""

import pytest

from boardgamia.api import ForbiddenError


def holder(store, meeple):
    return store.keyholder("g", store.issue_key("g", meeple=meeple)[1])


def test_a_key_and_its_retries_follow_a_new_name(store, game):
    ann = holder(store, "Ann")
    first = ann.do("Ann: move big", key="k")
    game.do("rename Ann Di")
    again = ann.do("Ann: move big", key="k")
    assert (again.repeated, again.text) == (True, first.text)
    assert ann.seat().holder == "Di"
    assert ann.do("Di: move small").text.endswith("by Di")
    assert holder(store, "Di").has_used("k")
    assert [key.holder for key in store.keys("g")] == ["Di", "Di"]
    assert store.revoke_key(ann.key.id).holder == "Di"


@pytest.mark.parametrize("taking", ["join Ann", "rename Bob Ann"])
def test_whoever_takes_the_old_name_gets_neither_key_nor_retries(store, game, taking):
    old = holder(store, "Ann")
    old.do("Ann: move big", key="k")
    game.do("rename Ann Di", taking)
    with pytest.raises(ForbiddenError, match="this key is Di's"):
        old.do("Ann: colour 300")
    new = holder(store, "Ann")
    assert not new.do("Ann: colour 300", key="k").repeated
    assert sorted(key.holder for key in store.keys("g")) == ["Ann", "Di"]


def test_a_key_is_refused_while_its_join_is_reverted(store, game):
    game.do("@cy join Cy")
    cy = holder(store, "Cy")
    for told in ("@out revert @cy", "@again join Cy"):
        game.do(told)
        for use in (cy.seat, lambda: cy.do("Cy: colour 300")):
            with pytest.raises(ForbiddenError, match=r"`join` \(action 5\) was reverted"):
                use()
    game.do("revert @again", "overturn @out")
    assert cy.seat().holder == "Cy"


def test_a_meeples_key_cannot_do_the_referees_work(store, game):
    game.do("Ann: move big 1 1", "revert 5")
    ann = holder(store, "Ann")
    for line in ("insert 4 Ann: move big 1 1", "overturn 6", "rename Ann Di", "note -- hello"):
        with pytest.raises(ForbiddenError, match=f"may use `{line.split()[0]}`"):
            ann.do(line)
    assert game.actions == 6
