// A replication article. Its numbers and verdicts all come from data.json, through parts.typ.
#import "parts.typ": *
#let prose = data.prose

#set document(title: prose.title, author: "The svmir developers", date: none)
#set page(paper: "a4", margin: (x: 2.1cm, y: 2.2cm), numbering: "1", header: text(fill: colours.bad, size: 9pt, data.label))
#set text(font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"), size: 10pt, lang: "en", region: "gb")
#set par(justify: true, leading: 0.55em, spacing: 0.8em)
#set heading(numbering: "1.1")
#show heading: set text(size: 10.5pt)
#show heading.where(level: 1): set text(size: 12pt)
// Letters keep our tables and figures apart from the papers’, which the findings cite by number.
#set figure(numbering: "A")
#show figure.where(kind: table): set figure.caption(position: top)
#show figure.where(kind: table, placement: none): set block(breakable: true)
#show figure.caption: it => block(sticky: it.kind == table, align(left, text(size: 8.5pt)[
  #strong[#it.supplement #context it.counter.display(it.numbering).] #it.body
]))
#show "'": "’"

#align(center)[
  #text(size: 16pt, weight: "bold", hyphenate: false, par(justify: false, prose.title))
  A replication, by the svmir developers
]

#pad(x: 1cm, y: 0.6em, text(size: 9.5pt)[
  *Abstract.* #prose.lede #data.headline. #prose.overall
  #let (numbers, theorems, claims) = data.shares
  In all, #numbers.passed of #numbers.judged numbers, #theorems.passed of #theorems.judged theorems and #claims.passed of #claims.judged claims pass.
  #for row in data.main [#row.title.trim(".", at: end). ]
  #if not data.complete [*Parts of the study were not run, and are marked so.*]
])

= What the papers say

Regression with many predictors $X$ is easier if a few functions of $X$ can stand in for all of them. The dissertation of #cite(<dissertation>, form: "prose") treats the two ways of finding such functions: without looking at the response $Y$, and with its help.

*Principal components* ignore $Y$, and yet the first few often predict it best. Building on #cite(<artemiou-li>, form: "prose"), the first part of the dissertation explains this by letting nature draw the regression coefficient at random, with no preferred direction. Let $rho_i$ be the correlation of $Y$ with the component of eigenvalue $lambda_i$. Then
$ Pr(rho_i^2 >= rho_j^2) = 2 / pi arctan sqrt(lambda_i \/ lambda_j), $
which we call the arctan law. It exceeds one half whenever $lambda_i > lambda_j$. The dissertation extends the law, or that inequality, to several responses, to nonlinear models and to kernel principal components @kernel-pca, and compares it with real data. #cite(<jones>, form: "prose") extend it to predictors that are curves.

*Sufficient dimension reduction* uses $Y$. It seeks the smallest subspace, spanned by the columns of a matrix $beta$, such that $Y$ depends on $X$ only through $beta^top X$. Earlier methods cut the range of $Y$ into slices and compare the moments of $X$ within them @sir @dr. The second part of the dissertation instead separates the slices with support vector machines @svm, and takes the leading eigenvectors of the summed outer products of the hyperplanes’ normals. This is SVMIR, and its chief claimed merit is that it resists outliers.

We ask three things of these works. Do the printed numbers come out again? Do the theorems hold as they are stated? Do the results bear out what is said of them? @scorecard answers in brief. Our own tables and figures have letters; those with numbers are the papers’.

#scorecard[What reproduces. Our own extensions enter no count above them.] <scorecard>

= Method

We wrote every method anew from the text, and ran all studies as one workflow, which ends in this article. A computation never reads a printed value; that is only compared with the result. Each verdict comes from one of the rules below. #prose.overall_rule

#for row in findings(kind: "rule") { par[#strong(row.title.trim(".", at: end)). #row.statement #row.evidence] }

#tell("note-witness")

= Findings

== The simulations (Chapter 10)

#prose.chapter10 #prose.corrected

#tell(..data.corrections.map(row => row.see))

#tally("mean", "means") #tally("sd", "standard deviations") The appendix lists every number that differs.

#picture("figure_agreement", width: 92%)
#compared("10.1")[The dissertation’s Table 10.1 beside ours, with the formulas corrected. A dagger would mark a gap beyond the tolerance.]

#tell("note-model-5", "note-two-slices")

== Principal components in real data (Chapter 5)

#prose.chapter5 #tally("pi_hat", "values of Π̂") #tally("p_hat", "values of P̂")

#for row in findings(kind: "claim", origin: "paper", study: "chapter5", weight: "major") + findings(id: "claim-agree-in-trend", weight: "minor") { told(row) }

#compared("5.1")[The dissertation’s Table 5.1 beside ours: the Gaussian kernel, by pair of components and by database. J & W is Johnson and Wichern’s textbook, and CMU is Carnegie Mellon University. A number in brackets is too imprecise to judge.]

== The data analyses (Chapter 11)

#prose.chapter11 #tally("count", "printed class sizes")

#picture("figure_11_3", width: 70%)

== The simulation of Jones and Artemiou

#prose.hilbert
#for number in where(data.numbers, study: "hilbert") [The #number.row is printed as #number.printed; ours is #number.ours, with a tolerance of #number.tolerance. ]
#tally("share", "printed numbers")

== Theorems

#prose.theorems #prose.controls
#for group in groups(kind: "control") [#group.text. ]

#for group in groups(kind: "theorem", origin: "paper").rev() {
  par[#strong(group.text): #group.findings.map(place-of).dedup().join("; ").]
}

#let failed = findings(kind: "theorem", origin: "paper", verdict: "fails")
#let reasons = findings(kind: "erratum").filter(row => failed.any(check => row.id in check.see.split()))
#for row in reasons { told(row) }

== Claims in words

Of the authors’ claims, #listed(groups(kind: "claim").rev().map(group => group.text)). The appendix lists them all. Here is our evidence on the dissertation’s closing claims for SVMIR, and on any other that is not supported.

#for row in findings(kind: "claim", origin: "paper") {
  if row.place == "Dissertation, Chapter 12" or row.verdict == "not supported" { told(row) }
}
#made-table("table_12_advantages")

== Other errata

#prose.errata

#for row in findings(kind: "erratum") {
  if row not in reasons and row.id not in data.corrections.map(each => each.see) { told(row) }
}

= Our own extensions

#prose.extensions

#for row in findings(kind: "question", verdict: "answered") + findings(kind: "claim", origin: "ours") { told(row) }

= Limits

#prose.caution #prose.data

#tell("note-versions", "note-data-sets")

= Code and data

The command `make` in the svmir project rebuilds this article, with every table and figure of both papers. #prose.provenance The page `results/report.html` shows them all, and `results/findings.csv` holds each finding with its evidence.

#text(size: 9pt, bibliography("works.yaml", title: "References", style: "apa"))

#heading(numbering: none)[Appendix]

#differing[Every printed number that differs from ours by more than its tolerance. The gap is ours less the printed one.]
#verdicts([The authors’ claims, in our words.], findings(kind: "claim", origin: "paper"))
