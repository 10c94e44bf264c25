import fourfold
import numpy as np
import pytest
from fourfold import ILLEGAL, Position


def test_a_sample_is_distinct_seeded_and_labelled(solver, data):
    positions = [Position(board) for board in data["boards"]]
    assert len({frozenset([each, each.mirror()]) for each in positions}) == 300
    assert [Position(moves) for moves in data["moves"]] == positions
    assert data["ply"].tolist() == [each.ply for each in positions]
    assert np.array_equal(data["legal"], data["scores"] != ILLEGAL)
    for position, optimal in zip(positions, data["optimal"], strict=True):
        assert np.flatnonzero(optimal).tolist() == solver.analyze(position).best
        assert not any(position.play(column).winner for column in position.legal_moves())

    one, again, other = (fourfold.sample(50, seed=seed, label=False)["boards"] for seed in (1, 1, 2))
    assert np.array_equal(one, again) and not np.array_equal(one, other)


def test_asking_for_too_much_ends_and_says_so():
    with pytest.raises(ValueError, match="only 25 of 26"):
        fourfold.sample(26, plies=2)
    for plies in [42], [], [-1]:
        with pytest.raises(ValueError, match="0 to 41 discs"):
            fourfold.sample(1, plies)
    assert fourfold.sample(0)["optimal"].shape == (0, 7)


def test_a_label_is_exact_or_the_position_is_marked():
    solver = fourfold.Solver("8x7")
    with pytest.raises(TimeoutError, match=r"could not be labelled.*time_limit"):
        fourfold.sample(2, [1, 50], seed=1, solver=solver, time_limit=0.05)
    data = fourfold.sample(4, [1, 50], seed=1, solver=solver, time_limit=0.2, errors="mark")
    exact = data["exact"]
    assert np.array_equal(exact, data["ply"] == 50)
    assert np.array_equal(data["scores"][exact], solver.column_scores_many(data["moves"][exact]))
    assert (data["scores"][~exact] == ILLEGAL).all() and (data["value"][~exact] == ILLEGAL).all()
    assert np.array_equal(data["optimal"].any(axis=1), exact)


@pytest.mark.parametrize(
    "call", [lambda: fourfold.sample(1, 0, size="9x7"), lambda: fourfold.grade_policy([0], [""], size="9x7")]
)
def test_a_large_board_has_a_time_limit_by_default(call):
    with pytest.raises(TimeoutError):
        call()
