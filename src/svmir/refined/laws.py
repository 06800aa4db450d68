"""Laws of a response given its smooth functions, each fitted by Fisher scoring.

The scores of the laws for one response are densities of the same y, so they can be compared.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from scipy.special import expit, gammaln

from svmir.numeric.arrays import Floats, Indices
from svmir.refined.noise import Noise, fit_noise
from svmir.refined.smooth import Channel, Smooth

# A changing spread must gain this much deviance, beyond its charge.
_SPREAD_MARGIN = 4.0
# The negative binomial's shapes. The last is as good as Poisson.
_SHAPES = np.array([0.1, 0.2, 0.35, 0.6, 1.0, 1.6, 2.5, 4.0, 8.0, 20.0, 1e3])


@dataclass(frozen=True)
class Rows:
    """The features of the rows, how many times each counts, and the parameters fitted elsewhere.

    With `straight`, the features are the columns of X themselves, and the spread stays constant.
    """

    features: Floats
    plane: int
    counts: Floats
    spent: float = 0.0
    straight: bool = False

    def smooth(self, channel: Channel, penalty: float | None = None) -> Smooth:
        return Smooth(self.features, self.plane, channel, penalty)


@dataclass(frozen=True)
class Outcome:
    """A law's fit. `score` is minus twice the log marginal likelihood, by Laplace's method."""

    smooths: Sequence[Smooth]
    score: float
    noise: Noise | None = None
    # From 0, for a row that the law takes for an outlier, to 1.
    trust: Floats | float = 1.0
    # Whether the first function is the centre of y itself.
    measured: bool = False
    # For a law made of others, how many of the functions belong to each.
    sizes: Sequence[int] = ()


class Law(Protocol):
    def fit(self, rows: Rows, last: Outcome | None) -> Outcome:
        """Improve on `last`, which may be a fit on other features, or start afresh."""
        ...

    def take(self, rows: Indices) -> Law: ...


@dataclass(frozen=True)
class Numbers:
    """y is a smooth centre plus t noise, whose log variance may be smooth too.

    `blur` is the variance that rounding hides, and `offsets` what transforming y adds to scores.
    """

    y: Floats
    tails: Floats
    blur: Floats
    offsets: Floats
    may_spread: bool

    def take(self, rows: Indices) -> Numbers:
        return replace(self, y=self.y[rows], blur=self.blur[rows], offsets=self.offsets[rows])

    def fit(self, rows: Rows, last: Outcome | None) -> Outcome:
        counts = rows.counts
        squares = self._squares(last.smooths[0], rows) if last else self.y**2 + self.blur
        spread = last.smooths[1] if last and len(last.smooths) > 1 else None
        variances = np.exp(spread.fitted.clip(-30, 30)) if spread else np.ones(len(counts))
        noise = (last and last.noise) or fit_noise(squares / variances, counts, self.tails)
        trust = noise.weights(squares / variances)
        weights = counts * trust / (variances * noise.squared_scale)
        centre = rows.smooth(Channel(self.y, weights, 2.0, counts.sum() - rows.spent))
        squares = self._squares(centre, rows)
        # The corrected squares already answer for the centre's degrees of freedom.
        base = float(counts @ (self.offsets - centre.leverage(counts))) + centre.charge - rows.spent
        even = fit_noise(squares, counts, self.tails)
        outcome = Outcome([centre], base + even.deviance, even, even.weights(squares), True)
        if not self.may_spread or rows.straight or rows.plane == rows.features.shape[1] == 1:
            return outcome
        if spread is None:
            log_variances = np.full(len(counts), np.log(even.squared_scale))
            channel = _spread_channel(squares, log_variances, even.freedom, counts)
            if not _worth_smoothing(rows, channel):
                return outcome
            spread, noise = rows.smooth(channel), replace(even, squared_scale=1.0)
        penalty = None
        for _ in range(2):
            log_variances = spread.fitted.clip(-30, 30) + np.log(noise.squared_scale)
            channel = _spread_channel(squares, log_variances, noise.freedom, counts)
            spread = rows.smooth(channel, penalty)
            penalty, noise = spread.penalty, replace(noise, squared_scale=1.0)
        log_variances = spread.fitted.clip(-30, 30)
        standardised = squares * np.exp(-log_variances)
        noise = fit_noise(standardised, counts, self.tails)
        score = base + noise.deviance + counts @ log_variances + spread.charge + _SPREAD_MARGIN
        if score < outcome.score:
            return Outcome([centre, spread], score, noise, noise.weights(standardised), True)
        return outcome

    def _squares(self, centre: Smooth, rows: Rows) -> Floats:
        """Squared residuals, each corrected for the pull of its own row."""
        left = (1 - centre.leverage(rows.counts)) * max(1 - rows.spent / rows.counts.sum(), 0.05)
        return centre.residuals**2 / left + self.blur


def _spread_channel(squares: Floats, logs: Floats, freedom: float, counts: Floats) -> Channel:
    # Tails no lighter than these bound the step that one large residual can cause.
    freedom = min(freedom, 15.0)
    ratios, information = squares * np.exp(-logs), freedom / (freedom + 3)
    slopes = (freedom + 1) * ratios / (freedom + ratios) - 1
    return Channel(logs + slopes / information, counts * information / 2, 1.0)


def _worth_smoothing(rows: Rows, channel: Channel) -> bool:
    """Whether the broadest features explain more of a channel than one time in ten by chance."""
    features = rows.features[:, : min(3 * rows.plane, 30)]
    rough = Smooth(features, rows.plane, channel, 1e-3)
    centred = channel.target - np.average(channel.target, weights=channel.weights)
    freedom = features.shape[1] - 1
    return bool(channel.weights @ centred**2 - rough.misfit > freedom + 2 * np.sqrt(freedom) + 2)


@dataclass(frozen=True)
class Counts:
    """y is negative binomial, with a smooth log mean."""

    y: Floats

    def take(self, rows: Indices) -> Counts:
        return Counts(self.y[rows])

    def fit(self, rows: Rows, last: Outcome | None) -> Outcome:
        y, counts = self.y, rows.counts
        logs = last.smooths[0].fitted if last else np.log((y + 3 * y.mean()) / 4)
        shape = last.noise.freedom if last and last.noise else 2.0
        for _ in range(1 if last else 4):
            logs = logs.clip(-20, np.log(4 * y.max()))
            means = np.exp(logs)
            weights = counts * means / (1 + means / shape)
            smooth = rows.smooth(Channel(logs + np.minimum(y / means - 1, 30), weights, 1.0))
            logs = smooth.fitted
        means, shapes = np.exp(logs.clip(-20, 50)), _SHAPES[:, None]
        values, places = np.unique(y, return_inverse=True)
        choices = gammaln(values + shapes) - gammaln(shapes) - gammaln(values + 1)
        likelihoods = (
            choices @ np.bincount(places, counts) + (counts * y) @ np.log(means / shapes).T
        )
        likelihoods -= ((y + shapes) * np.log1p(means / shapes)) @ counts
        best = likelihoods.argmax()
        noise = Noise(float(_SHAPES[best]), 1.0, float(-2 * likelihoods[best]))
        return Outcome([smooth], noise.deviance + smooth.charge, noise)


@dataclass(frozen=True)
class Splits:
    """y answers some yes-or-no questions, each with smooth log odds.

    `answers` has a row for each question. `asked` is the weight of each answer: 0 where the
    question does not arise. `offsets` score what the answers leave open of y.
    """

    answers: Floats
    asked: Floats
    offsets: Floats

    def take(self, rows: Indices) -> Splits:
        return Splits(self.answers[:, rows], self.asked[:, rows], self.offsets[rows])

    def fit(self, rows: Rows, last: Outcome | None) -> Outcome:
        smooths, score = [], rows.counts @ self.offsets
        for k, (yes, asked) in enumerate(zip(self.answers, self.asked, strict=True)):
            counts = rows.counts * asked
            share = (counts @ yes + 0.5) / (counts.sum() + 1)
            odds = (
                last.smooths[k].fitted if last else np.full(len(yes), np.log(share / (1 - share)))
            )
            penalty = None
            for step in range(2 if last else 4):
                chances = expit(odds)
                # The floor shortens the step at a row that is confidently wrong.
                slopes = np.maximum(chances * (1 - chances), np.abs(yes - chances) / 10 + 1e-8)
                smooth = rows.smooth(
                    Channel(odds + (yes - chances) / slopes, counts * slopes, 5.0), penalty
                )
                # The search for a penalty is the dear part, so every other step goes without.
                penalty = None if step % 2 else smooth.penalty
                moved = (counts * slopes) @ (smooth.fitted - odds) ** 2
                odds = smooth.fitted
                if moved < 2:
                    break
            smooths.append(smooth)
            score += 2 * counts @ np.logaddexp(0, odds * (1 - 2 * yes)) + smooth.charge
        return Outcome(smooths, float(score))


@dataclass(frozen=True)
class Modes:
    """y falls in one of two heaps, with smooth log odds; each heap has a smooth centre."""

    upper: Splits
    heaps: Sequence[Numbers]

    def take(self, rows: Indices) -> Modes:
        return Modes(self.upper.take(rows), [heap.take(rows) for heap in self.heaps])

    def fit(self, rows: Rows, last: Outcome | None) -> Outcome:
        upper = self.upper.answers[0]
        parts: list[tuple[Law, Rows]] = [(self.upper, rows)]
        for heap, members in zip(self.heaps, (1 - upper, upper), strict=True):
            parts.append((heap, replace(rows, counts=rows.counts * members, spent=rows.spent / 3)))
        ends = np.cumsum([0, *(last.sizes if last else ())])
        outcomes = [
            law.fit(part, last and Outcome(last.smooths[ends[k] : ends[k + 1]], 0.0))
            for k, (law, part) in enumerate(parts)
        ]
        smooths = [smooth for each in outcomes for smooth in each.smooths]
        sizes = [len(each.smooths) for each in outcomes]
        return Outcome(smooths, sum(each.score for each in outcomes), sizes=sizes)
