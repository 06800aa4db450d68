// A replication article. Its numbers and verdicts all come from data.json, through parts.typ.
#import "parts.typ": *
#let prose = data.prose
#let claim-counts = listed(best-first(groups(kind: "claim")).map(group => group.text))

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
// The findings are plain text, which has only these ways to write a hat or a subscript.
#show "'": "’"
#show "Π̂": $hat(Pi)$
#show "P̂": $hat(P)$
#show regex("[λg][ᵢⱼₖ]"): it => {
  let (letter, index) = it.text.clusters()
  letter + sub(typographic: false, emph(("ᵢ": "i", "ⱼ": "j", "ₖ": "k").at(index)))
}

#align(center)[
  #text(size: 14pt, weight: "bold", hyphenate: false, par(justify: false, prose.title))
  A replication of two works on dimension reduction, by the svmir developers
]

#pad(x: 1cm, y: 0.6em, text(size: 9.5pt)[
  *Abstract.* #prose.lede #data.headline.
  #if data.full_size [#prose.counts Of the authors’ claims in words, #claim-counts.] else { prose.overall }
  #for row in data.main.filter(row => row.kind != "note") [#row.title. ]
  #if not data.complete [*Parts of the study were not run, and are marked so.*]
])

= What the papers say

Regression with many predictors $X$ is easier if a few functions of $X$ can stand in for all of them. The dissertation of #cite(<dissertation>, form: "prose") treats the two ways of finding such functions: without looking at the response $Y$, and with its help.

*Principal components* ignore $Y$, and yet the first few often predict it best. Building on #cite(<artemiou-li>, form: "prose"), the first part of the dissertation explains this by letting nature draw the regression coefficient at random, with no preferred direction. Let $rho_i$ be the correlation of $Y$ with the component of eigenvalue $lambda_i$. Then
$ Pr(rho_i^2 >= rho_j^2) = 2 / pi arctan sqrt(lambda_i \/ lambda_j), $
which we call the arctan law. It exceeds one half whenever $lambda_i > lambda_j$. The dissertation extends the law, or that inequality, to several responses, to nonlinear models and to kernel principal components @kernel-pca, and compares it with real data. #cite(<jones>, form: "prose") extend it to predictors that are curves.

*Sufficient dimension reduction* uses $Y$. It seeks the smallest subspace, spanned by the columns of a matrix $beta$, such that $Y$ depends on $X$ only through $beta^top X$. Earlier methods cut the range of $Y$ into slices and compare the moments of $X$ within them @sir @dr. The second part of the dissertation instead separates the slices with support vector machines @svm, and takes the leading eigenvectors of the summed outer products of the hyperplanes’ normals. This is SVMIR, and its chief claimed merit is that it resists outliers.

We ask three things of these works. Do the printed numbers come out again? Do the theorems hold as they are stated? Do the results bear out what is said of them? @scorecard answers in brief. Our own tables and figures have letters; those with numbers are the papers’, as are the sections and equations that a finding cites.

#scorecard[What reproduces. Our own extensions enter no count above them.] <scorecard>

= Method

We wrote every method anew from the text, and ran all studies as one workflow, which ends in this article. A computation never reads a printed value; that is only compared with the result. Each verdict comes from one of the rules below. #prose.overall_rule #prose.errata

#for row in findings(kind: "rule") { par[#strong(row.title.trim(".", at: end)). #row.statement #row.evidence] }

#tell("note-witness")

= Findings

#let failed = findings(kind: "theorem", origin: "paper", verdict: "fails")
#let reasons = findings(kind: "erratum").filter(row => failed.any(check => row.id in check.see.split()))
#let errata(study) = findings(kind: "erratum", study: study).filter(row => row not in reasons)
#let claims = findings(kind: "claim", origin: "paper")

== The simulations (Chapter 10)

#prose.chapter10 #prose.corrected @agreement shows every cell, and @first-table the first table.

#tally("mean", "means") #tally("sd", "standard deviations") The appendix lists every number that differs.

#picture("figure_agreement", 88%) <agreement>
#compared("10.1")[The dissertation’s Table 10.1 beside ours, with the formulas corrected. A dagger marks a gap beyond the tolerance.] <first-table>

#errata("chapter10").map(told).join()
#tell("note-model-5", "note-two-slices")

== Principal components in real data (Chapter 5)

#prose.chapter5 @databases compares the first table. #tally("pi_hat", "values of Π̂") #tally("p_hat", "values of P̂")

#compared("5.1")[The dissertation’s Table 5.1 beside ours: the Gaussian kernel, by pair of components and by database. J & W is Johnson and Wichern’s textbook, and CMU is Carnegie Mellon University. A number in brackets is too imprecise to judge.] <databases>

#tell("claim-first-is-strongest", "claim-agree-in-trend")
#errata("chapter5").map(told).join()

== The data analyses (Chapter 11)

#prose.chapter11 #tally("count", "printed class sizes") @proteins is one of the plots, and the appendix has our verdict on each reading of them.

#picture("figure_11_3", 62%) <proteins>
#tell("claim-rivals-are-driven", "claim-svmir-is-not-driven")

== The simulation of Jones and Artemiou

#prose.hilbert
#for number in where(data.numbers, study: "hilbert") [
  The #lower(number.row) is printed as #number.printed, and ours is #if number.verdict == "not_run" [not run.] else [#number.ours, with a tolerance of #number.tolerance.]
]

#errata("hilbert").map(told).join()

== Theorems and corollaries

#prose.theorems #prose.controls
#if groups(kind: "control").len() > 0 [Here #listed(best-first(groups(kind: "control")).map(group => group.text)).]

#for group in best-first(groups(kind: "theorem")) {
  par[#strong(group.text): #group.findings.map(place-of).dedup().join("; ").]
}
#reasons.map(told).join()

== Claims in words

Of the authors’ claims, #claim-counts. The appendix lists them all. Here is our evidence on the dissertation’s closing claims for SVMIR, for which we ran the designs of @advantages, and on any other claim that is not supported.

#claims.filter(row => row.place == "Dissertation, Chapter 12" or row.verdict == "not supported").map(told).join()
#made-table("table_12_advantages") <advantages>

== Slips in formulas

#findings(kind: "erratum").filter(row => row not in reasons and row.study not in ("chapter10", "chapter5", "hilbert")).map(told).join()

= Our own extensions

#prose.extensions

#(findings(kind: "question", verdict: "answered") + findings(kind: "claim", origin: "ours")).map(told).join()

= Conclusion and limits

#data.headline. #prose.overall #prose.caution

#tell("note-versions", "note-data-sets")

*Code and data.* The command `make` in the svmir project rebuilds this article, and our version of each table and figure. The page `results/report.html` shows them all, and `results/findings.csv` holds each finding with its evidence. #prose.provenance #prose.data

#text(size: 9pt, bibliography("works.yaml", title: "References", style: "apa"))

#heading(numbering: none)[Appendix]

#differing[Every printed number that differs from ours by more than its tolerance. The gap is ours less the printed one. JA is Jones and Artemiou. Outliers marked (v) have a large variance, and those marked (m) another mean.]
#v(1em)
#verdicts([The authors’ claims, in our words.], claims)
