"""What comes from reading the papers, and from no computation: slips, and where they are silent."""

from reproduction.findings.rows import OURS, Finding, dissertation, second_paper


def _slip(key: str, place: str, title: str, statement: str, evidence: str, **rest: str) -> Finding:
    fields = {"title": title, "statement": statement, "evidence": evidence, "study": "theorems"}
    return Finding(
        id=f"erratum-{key}",
        kind="erratum",
        place=dissertation(place),
        verdict="read",
        **fields | rest,  # type: ignore[arg-type]
    )


def note(
    key: str, place: str, title: str, statement: str, evidence: str, **rest: object
) -> Finding:
    return Finding(
        id=f"note-{key}",
        kind="note",
        origin=OURS,
        place=place,
        title=title,
        statement=statement,
        evidence=evidence,
        verdict="noted",
        **rest,  # type: ignore[arg-type]
    )


SLIPS = [
    _slip(
        "theorem-7-2-2",
        "Theorem 7.2.2",
        "The review misquotes the test of SIR's dimension",
        "In its review of earlier work, the dissertation tests the number of SIR's directions by "
        "a sum of the smallest eigenvalues of the covariance of the predictors.",
        "The statistic is n times the sum of the smallest eigenvalues of cov E(Z | Y), for the "
        "standardised predictors Z. No result of the dissertation uses the test.",
    ),
    _slip(
        "equation-7-9",
        "equation 7.9 and Theorem 7.2.7",
        "The review misquotes the test for principal Hessian directions",
        "In the same review, the test that j principal Hessian directions suffice has no factor n, "
        "and j(j + 1)/2 degrees of freedom.",
        "The statistic needs the factor n, and has (p − j)(p − j + 1)/2 degrees of freedom for p "
        "predictors. No result of the dissertation uses the test.",
    ),
    _slip(
        "section-8-8",
        "section 8.8",
        "Two objectives do not share a minimiser",
        "The standard objective (8.8), with the penalty ψ′ψ, is said to have the same minimiser as "
        "objective (8.9), with the penalty ψ′Σψ.",
        "Changing a predictor's units leaves the hyperplane of (8.9) where it is, and moves that "
        "of (8.8). They are the same only after the change of variables that the section goes on "
        "to give. Its main point stands: (8.9) itself needs no inverse.",
        see="check-theorem-9-0-1-standard-objective claim-needs-no-inverse",
    ),
    _slip(
        "equation-9-16",
        "equation 9.16",
        "A gradient lacks the covariance",
        "The gradient of the penalty ψ′Σψ is given as 2ψ.",
        "It is 2Σψ. The second derivative in equation 9.22 has the Σ, so this is a slip of the "
        "pen.",
    ),
    _slip(
        "equation-9-26",
        "equation 9.26",
        "The kernel objective has the wrong variance",
        "For a kernel with centred Gram matrix G, the sample variance of the function with "
        "coefficients c is given as c′Gc.",
        "That is the function's squared norm. Its sample variance is c′G²c/n.",
    ),
    _slip(
        "labels",
        "Chapter 10",
        "Some labels and references are wrong",
        "Chapter 10 labels the rows of its tables, and cites the tables by number.",
        "Table 10.3 labels the last row of Model 3 with the variance of the row above. Section "
        "10.3.2 cites Table 10.1 for Table 10.4, and lists a largest mean that is not that of "
        "Table 10.5. Table 10.11 has the caption of Table 10.10.",
        study="chapter10",
        items="table_10_3 table_10_4 table_10_5 table_10_11",
    ),
]

NOTES = [
    note(
        "versions",
        "Both papers",
        "Which texts were audited",
        "We read the dissertation of 2010, and the authors' manuscript of the second paper in "
        "Cardiff University's repository.",
        "That manuscript warns that the journal's text may differ, and we have not seen the "
        "journal's. We had the words and tables of both papers but not their figures, so ours are "
        "redrawn from the text. The authors have not confirmed any finding.",
        study="hilbert",
    ),
    note(
        "data-sets",
        dissertation("section 5.3"),
        "The data sets are not named",
        "The dissertation names its three databases, but neither the data sets that it took from "
        "them nor the formulas of its kernels.",
        "We apply its three rules of selection to the data sets that can still be found, with the "
        "readings of the kernels that fit its tables. So our numbers can agree with the print only "
        "within sampling error over data sets.",
        study="chapter5",
    ),
    note(
        "invariance",
        dissertation("sections 5.4 and 6.1"),
        "Chapter 5's theory is for finitely many dimensions",
        "Chapter 5 assumes a random function whose law no rotation changes. The author himself "
        "warns that this may confine his proofs to spaces of finite dimension.",
        "It does, as Appendix A of the second paper explains. So we check these theorems with the "
        "linear and the quadratic kernel.",
        study="theorems",
    ),
    note(
        "illustrations",
        dissertation("Chapter 8"),
        "Chapter 8's figures are illustrations",
        "The figures show a separating hyperplane, one for overlapping classes, and a sliced "
        "response surface.",
        "They have no data behind them to recover. Ours are fitted to simulated points.",
        study="chapter8",
        items="figure_8_1 figure_8_2 figure_8_3",
    ),
    note(
        "directional-regression",
        dissertation("section 7.2.10"),
        "The sample form of DR is not stated",
        "For directional regression (DR) the text gives a population formula and a citation, but "
        "no sample formula.",
        "We use the expanded form of Li and Wang, whom it cites, with unbiased covariances within "
        "slices, in both variants of the simulation. This is a choice of ours, and no erratum.",
        study="chapter10",
    ),
    note(
        "robust-covariance",
        dissertation("section 10.4"),
        "The software for the robust covariance is not stated",
        "The text names Rousseeuw's estimator on 75% of the rows, but no software.",
        "We follow the function covMcd in version 0.5-0-1 of R's package robustbase, which was "
        "current in 2010. Unlike today's version, it scales the estimate for the share of rows "
        "that it kept.",
        study="chapter10",
        items="table_10_6 table_10_7",
    ),
    note(
        "conventions",
        dissertation("section 10.1"),
        "Other choices where Chapter 10 is silent",
        "The text does not say how the cost is scaled, how outliers are drawn, or which noise and "
        "outliers some tables use.",
        "We take the cost as libsvm does, make exactly 5% of the rows outliers, and compute the "
        "response from the contaminated predictors. Where a table does not say, the noise has "
        "standard deviation 1 and the outliers have mean 10. Both variants share these choices.",
        study="chapter10",
    ),
    note(
        "settings",
        dissertation("Chapter 11"),
        "Chapter 11 states no settings",
        "The data analyses do not give the number of slices, the cost or the order of the classes.",
        "We use the settings of Chapter 10 and the order of the data file, so our figures may "
        "differ in detail from the printed ones.",
        study="chapter11",
    ),
    note(
        "last-component",
        second_paper("section 3"),
        "The last component's unexplained behaviour",
        "The authors remark on a behaviour of the last component in their Figure 2, which they "
        "neither describe nor explain.",
        "We cannot judge it without their figure. If their grid began at time 0, where every path "
        "is zero, the last eigenvalue would be zero and its column only rounding error. Our grid "
        "leaves that point out.",
        study="hilbert",
        items="hilbert_2",
    ),
]
