import numpy as np
import pandas as pd
import pytest


def row(values):
    return values.round(2).to_frame().T


def with_subtotals(d, statistic, order=1):
    groups = [d[:2], d[2:15], d[15:16], d[16:]]
    return [part for g in groups for part in [g, row(g.agg(statistic))][::order]]


LAYOUTS = {
    "total": lambda d: [d, row(d.sum())],
    "total on top": lambda d: [row(d.sum()), d],
    "total in the middle": lambda d: [d[:20], row(d.sum()), d[20:]],
    "mean": lambda d: [d, row(d.mean())],
    "total, mean and deviation": lambda d: [d, d.agg(["sum", "mean", "std"]).round(2)],
    "count first": lambda d: [d, d.describe().round(3)],
    "sums beside a ratio": lambda d: [d, row(d.sum()).assign(age=0.37)],
    "total before rounding": lambda d: [d, row(d.sum() + 0.2)],
    "subtotals and total": lambda d: [*with_subtotals(d, "sum"), row(d.sum())],
    "subtotals over their rows": lambda d: with_subtotals(d, "sum", -1),
    "means of groups": lambda d: with_subtotals(d, "mean"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_summaries_are_known_without_a_label(read, houses, layout):
    saved = pd.concat(LAYOUTS[layout](houses))
    table = read(saved.to_csv(index=False))
    assert table.frame.to_numpy().tolist() == houses.to_numpy().tolist()
    assert "a summary of other rows" in table.notices[0]
    assert len(read(saved.to_csv(index=False), keep_summaries=True).frame) == len(saved)


def test_a_firm_called_total_is_kept(read, houses):
    assert len(read(houses.rename(index={35: "Total"}).to_csv()).frame) == 36


OBSERVATIONS = {
    "ratings": lambda rng: np.vstack([rng.integers(1, 6, (60, 12)), np.full((1, 12), 3)]),
    "small counts": lambda rng: rng.poisson(rng.gamma(0.5, 4, (300, 1)), (300, 8)),
    "each row twice": lambda rng: rng.normal(size=(20, 5)).repeat(2, axis=0),
    "a centre point": lambda rng: np.column_stack(
        [np.vstack([np.indices((2, 2, 2)).reshape(3, 8).T * 100, [50] * 3]), rng.normal(size=9)]
    ),
}


@pytest.mark.parametrize("kind", OBSERVATIONS)
@pytest.mark.parametrize("seed", range(3))
def test_observations_are_kept(read, kind, seed):
    frame = pd.DataFrame(OBSERVATIONS[kind](np.random.default_rng(seed))).add_prefix("x")
    assert len(read(frame.to_csv(index=False)).frame) == len(frame)
