"""A finding for each theorem check, and the errata that failed checks show."""

from collections.abc import Iterator

import pandas as pd

from reproduction.findings.rows import (
    MAJOR,
    MINOR,
    OURS,
    PAPER,
    Finding,
    dissertation,
    second_paper,
)
from reproduction.theorems import checks as roles
from reproduction.theorems.checks import INEQUALITY, SECOND_PAPER
from reproduction.theorems.simulate import FAILS
from reproduction.theorems.statements import READINGS, RESTATEMENTS, STATEMENTS

ITEMS = "table_theorems figure_theorems"
_SIXTH = f"{SECOND_PAPER}Theorem 6"
# The erratum that explains a result's failure as printed.
ERRATA = {
    "Theorem 1.8.1": "erratum-theorem-1-8-1",
    "Corollary 4.2.3": "erratum-theorem-1-8-1",
    "Theorem 3.3.1": "erratum-theorem-3-3-1",
    "Corollary 3.3.1": "erratum-theorem-3-3-1",
    _SIXTH: "erratum-second-theorem-6",
}
_TITLES = {
    roles.THEOREM: "",
    roles.AS_PRINTED: " as printed",
    roles.RESTATED: " restated",
    roles.CONTROL: " with an assumption broken",
    roles.ANSWER: ": our answer",
}


def worst_events(checks: pd.DataFrame) -> pd.DataFrame:
    """For each check, by its id, the event that speaks most against its claim."""
    against = checks["z"].abs().where(checks["claim"] != INEQUALITY, -checks["z"])
    events = checks.groupby("id")["event"].transform("size")
    worst = checks.assign(events=events).loc[against.groupby(checks["id"], sort=False).idxmax()]
    return worst.set_index("id", drop=False)


def measured(row: pd.Series) -> str:
    """A sentence on one check, which is a row of `worst_events`."""
    found = f"{row['corrected']:z.3f} with a standard error of {row['se']:.3f}"
    if row["claim"] == INEQUALITY:
        lowest = f"lowest of {row['events']} frequencies" if row["events"] > 1 else "frequency"
        result = f"the {lowest} is {found}, where more than one half is claimed"
    else:
        result = f"the formula gives {row['law']:.3f}, and the frequency is {found}"
        result += f" (the worst of {row['events']} events)" * int(row["events"] > 1)
    return f"In {row['repeats']:,} simulations in which {row['design']}, {result}."


def theorem_checks(checks: pd.DataFrame) -> Iterator[Finding]:
    worst = worst_events(checks)
    for _, row in worst.iterrows():
        result, role = row["result"], row["role"]
        statement, verdict = STATEMENTS[result], row["outcome"]
        see = [*worst.index[(worst["result"] == result) & (worst.index != row["id"])]]
        if role in (roles.AS_PRINTED, roles.RESTATED):
            see.insert(0, ERRATA[result])
        if role == roles.RESTATED:
            statement += f" {RESTATEMENTS[result]}"
        if role == roles.CONTROL:
            statement = (
                f"This control breaks an assumption of the following on purpose. {statement}"
            )
            verdict = "fails as intended" if verdict == FAILS else "does not fail"
        second = result.startswith(SECOND_PAPER)
        reading = READINGS.get(result, "") if role == roles.THEOREM else ""
        yield Finding(
            id=row["id"],
            kind="control" if role == roles.CONTROL else "theorem",
            origin=PAPER if role in (roles.THEOREM, roles.AS_PRINTED) else OURS,
            study="hilbert" if second else "theorems",
            place=result if second else dissertation(result.replace("Section", "section")),
            items=ITEMS,
            title=result.removeprefix(SECOND_PAPER) + _TITLES[role],
            statement=statement,
            evidence=f"{measured(row)} {reading}".strip(),
            verdict=verdict,
            see=" ".join(see),
            printed=row["target"],
            ours=row["corrected"],
            tolerance=row["z_limit"] * row["se"],
            decimals=3,
        )


def theorem_errata(checks: pd.DataFrame) -> Iterator[Finding]:
    worst = worst_events(checks)

    def erratum(result: str, major: bool, reason: str, **fields: str) -> Finding:
        own = worst[worst["result"].map(ERRATA) == ERRATA[result]]
        own = own[own["role"] != roles.CONTROL]
        first = own[own["role"] == roles.AS_PRINTED].iloc[0]
        shown = first["outcome"] == FAILS
        return Finding(
            id=ERRATA[result],
            kind="erratum",
            items=ITEMS,
            evidence=f"{reason} {measured(first)}",
            verdict="shown" if shown else "not shown",
            weight=MAJOR if major and shown else MINOR,
            see=" ".join(own.index),
            **fields,  # type: ignore[arg-type]
        )

    yield erratum(
        "Theorem 1.8.1",
        major=True,
        study="theorems",
        place=dissertation("Theorem 1.8.1 and Corollary 4.2.3"),
        title="A theorem quoted from another author needs one more assumption",
        statement=(
            "Theorem 1.8.1 gives the exact chance that an earlier principal component correlates "
            "more with the response, asking only that the eigenvectors be exchangeable. It is "
            "quoted from Ni's then unpublished manuscript, and Corollary 4.2.3 rests on it."
        ),
        reason=(
            "Exchangeability gives only a chance above one half. The exact formula also needs "
            "spherical coefficients, or a covariance whose law no rotation changes. Chapter 5 "
            "assumes one of these throughout, and the second paper states the theorem with them "
            "and notes that Ni used one tacitly."
        ),
    )
    yield erratum(
        _SIXTH,
        major=True,
        study="hilbert",
        place=second_paper("Theorem 6 and inequality (4)"),
        title="The last theorem of the second paper's manuscript has a ratio upside down",
        statement=(
            "Theorem 6 gives the chance that an earlier principal component of a curve correlates "
            "more with the response, from the ratio gᵢ/gⱼ of the coefficient's coordinates. "
            "Inequality (4) says when that chance exceeds one half."
        ),
        reason=(
            "Component i wins when λᵢ gᵢ² > λⱼ gⱼ², so the formula needs gⱼ/gᵢ, and with that "
            "ratio it is right. Inequality (4) should then read λᵢ var(gᵢ) > λⱼ var(gⱼ). Theorem 5 "
            "is untouched. We read the authors' manuscript, and the journal's text may differ."
        ),
    )
    yield erratum(
        "Theorem 3.3.1",
        major=False,
        study="theorems",
        place=dissertation("Theorem 3.3.1 and Corollary 3.3.1"),
        title="The theorem on squared components omits a condition",
        statement=(
            "Theorem 3.3.1 says that the square of an earlier principal component tends to "
            "correlate more with the response Y than the square of a later one."
        ),
        reason=(
            "The proof cancels a factor that is zero unless Y is correlated with (β′X)². For a "
            "linear model with normal predictors it is zero, and so is every such correlation. The "
            "theorems before it exclude the like case, so this is an omission, and its corollary "
            "shares it."
        ),
    )
