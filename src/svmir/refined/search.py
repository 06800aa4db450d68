"""The contest among starts, one dimension after another."""

from collections.abc import Sequence

import numpy as np

from svmir.forward.reducer import MOST_CHOSEN, dimension_charge
from svmir.numeric.arrays import Floats
from svmir.refined.descent import Fit, Problem, begin
from svmir.refined.noise import fit_noise
from svmir.refined.starts import Starts, completed
from svmir.refined.waves import strongest_wave

# The search for a wave is the dearest stage, so it runs only if this much of y is unexplained.
_UNEXPLAINED = 0.4
# A single direction that leaves more than this may be no more than a fit to noise.
_NO_TREND = 0.9
# Noise alone gives a highest peak of 20 to 30.
_CONVINCING_POWER = 35.0
_STEPS = 4


def best_fit(problem: Problem, starts: Starts, d: int | None) -> tuple[Fit, Floats]:
    """The best fit with `d` directions, or with the best number; and each number's score."""
    contest = _Contest(problem, starts, d)
    Y = problem.sample.Y
    constant = fit_noise(np.sum(contest.centred**2, axis=1), problem.tails).score
    first = contest.next_fit([])
    if _scores([first])[0] > constant + np.log(_NO_TREND):
        # The first direction may be a fit to noise, which would take part of a wave with it.
        wave = _convincing_wave(problem, Y)
        path = contest.path([first]) if wave is None else contest.path([], wave, [first])
    else:
        path = contest.path([first])
        if _chosen(path, d).score > constant + np.log(_UNEXPLAINED):
            wave = _convincing_wave(problem, first.surface.residuals)
            rivals = [path] if wave is None else [path, contest.path([], wave, path)]
            path = min(rivals, key=lambda fits: _scores(fits)[-1] if d else _scores(fits).min())
    return _chosen(path, d), _scores(path)


class _Contest:
    def __init__(self, problem: Problem, starts: Starts, d: int | None) -> None:
        self.problem, self.starts, self.d = problem, starts, d
        self.centred = problem.sample.Y - np.median(problem.sample.Y, axis=0)

    def path(
        self, fits: list[Fit], wave: Floats | None = None, smooth: Sequence[Fit] = ()
    ) -> list[Fit]:
        """Continue `fits`, which have 1, 2, … directions: up to d, or while they improve."""
        while len(fits) < (self.d or min(self.problem.sample.Z.shape[1], MOST_CHOSEN)):
            fits = [*fits, self.next_fit(fits, wave, smooth)]
            if self.d is None and len(fits) > 1 and np.diff(_scores(fits))[-1] >= 0:
                break
        return fits

    def next_fit(
        self, fits: list[Fit], wave: Floats | None = None, smooth: Sequence[Fit] = ()
    ) -> Fit:
        """The best with one direction more. A `wave` is started beside those of `smooth`."""
        k = len(fits) + 1
        rates = np.full(k, 1 / np.sqrt(k))
        bases = self.starts.extended(fits[-1].basis, fits[-1].surface.residuals) if fits else []
        if wave is None:
            # Fits with fewer than d directions serve only as starts.
            bases += self.starts.fresh(k, every=self.d in (None, k))
        else:
            bases.append(completed(wave[:, None], smooth[min(k - 2, len(smooth) - 1)].basis, k))
            rates[0] = max(rates[0], np.linalg.norm(wave) / 2)
        begun = [begin(self.problem, b, np.diag(rates), self.centred, _STEPS) for b in bases]
        return _winner(begun, thorough=k == self.d)


def _convincing_wave(problem: Problem, Y: Floats) -> Floats | None:
    # A wave's power cannot pass half the number of rows.
    if Y.shape[1] > 1 or len(Y) <= 2 * _CONVINCING_POWER:
        return None
    wave, power = strongest_wave(problem.sample.Z, Y[:, 0])
    return wave if power > _CONVINCING_POWER else None


def _winner(fits: list[Fit], thorough: bool) -> Fit:
    """Spend more work on fewer fits, round by round."""
    for keep, tune in ((2 + thorough, False), (1 + thorough, True)):
        fits = [fit.improved(_STEPS, tune) for fit in _best_distinct(fits, keep)]
    return min(fits, key=lambda fit: fit.score)


def _best_distinct(fits: list[Fit], keep: int) -> list[Fit]:
    kept: list[Fit] = []
    for fit in sorted(fits, key=lambda fit: fit.score):
        overlaps = (np.sum((fit.basis.T @ other.basis) ** 2) for other in kept)
        if all(overlap < fit.basis.shape[1] - 0.03 for overlap in overlaps):
            kept.append(fit)
    return kept[:keep]


def _scores(path: list[Fit]) -> Floats:
    sample = path[0].problem.sample
    charges = [dimension_charge(len(sample.Z), sample, d + 1) for d in range(len(path))]
    return np.array([fit.score for fit in path]) + charges


def _chosen(path: list[Fit], d: int | None) -> Fit:
    return path[-1 if d else int(_scores(path).argmin())]
