import numpy as np

from reproduction.chapter10.grid import Cell, distinct_cells
from reproduction.chapter10.methods import METHODS
from reproduction.chapter10.models import MODELS
from reproduction.chapter10.simulate import simulate

# Equal to the library's, but not the same objects, so they are run cell by cell.
ONE_BY_ONE = {name: lambda *data, run=run: run(*data) for name, run in METHODS.items()}


def assert_same(cells, models=MODELS):
    stacked, plain = (simulate(cells, range(1), 0, models, each) for each in (METHODS, ONE_BY_ONE))
    np.testing.assert_allclose(stacked["distance"], plain["distance"], atol=1e-8)
    assert stacked["undetermined"].equals(plain["undetermined"])


def test_every_cell_equals_the_librarys_own_functions():
    assert_same(distinct_cells())


def test_so_do_tied_responses_and_uneven_slices():
    class Steps:
        directions, basis = MODELS["1"].directions, staticmethod(MODELS["1"].basis)
        signal = staticmethod(lambda X: X[:, 0].round())

    assert_same([Cell("1", method, n=203) for method in METHODS])
    assert_same([Cell("1", method, sigma=0.0) for method in METHODS], {"1": Steps})
