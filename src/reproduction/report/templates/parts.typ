// The article's tables, figures and findings, each built from the run's data.
#let data = json("data.json")
#let colours = (good: rgb("#00604a"), bad: rgb("#a33000"), mixed: rgb("#6b5000"), neutral: luma(70))

#let where(rows, ..wanted) = rows.filter(row => wanted.named().pairs().all(((name, value)) => row.at(name) == value))
#let findings(..wanted) = where(data.findings, ..wanted)
#let groups(..wanted) = where(data.groups, ..wanted)
#let best-first(groups) = groups.rev().sorted(key: group => int(group.verdict == "not run"))
#let listed(parts) = parts.join(", ", last: " and ")
#let place-of(row) = row.place.trim("Dissertation, ", at: start)
#let verdict(row) = text(fill: colours.at(row.tone), style: "italic", row.label)

#let ruled(caption, header, breakable: false, columns: auto, align: left, ..cells) = {
  figure(kind: table, caption: caption, placement: if not breakable { auto }, {
    set text(size: 8pt, number-width: "tabular")
    set par(justify: false, leading: 0.45em)
    table(
      columns: columns, align: align, stroke: none, inset: (x: 3pt, y: 2.4pt),
      table.header(table.hline(stroke: 0.7pt), ..header, table.hline(stroke: 0.4pt)),
      ..cells, table.hline(stroke: 0.7pt),
    )
  })
}

#let picture(name, width) = {
  let shown = data.figures.at(name)
  let source = if shown.of != "" [Our redrawing of the dissertation’s #shown.of. ]
  let warning = if shown.kept { strong(data.prose.kept_note) }
  figure(image(shown.file, width: width, alt: shown.text), caption: [#source#shown.text #warning], placement: auto)
}

#let made-table(name) = {
  let shown = data.tables.at(name)
  ruled(shown.text, shown.columns, columns: shown.columns.len(), ..shown.data.flatten())
}

// A finding in full, as a paragraph, if this run bears on it.
#let told(row) = if row.verdict not in ("not run", "not shown") { par(if row.kind == "claim" [
  // The title may be our conclusion, so the verdict stands by the claim itself.
  #strong[#row.title.] #emph(if row.origin == "paper" [The claim] else [Our hypothesis]) (#place-of(row)):
  #row.statement _Verdict:_ #verdict(row). #row.evidence
] else [
  #strong(row.title) (#place-of(row)#if row.verdict != "noted" [; #verdict(row)]). #row.statement #row.evidence
]) }
#let tell(..ids) = for id in ids.pos() { findings(id: id).map(told).join() }

#let scorecard(caption) = ruled(
  caption, ([What we checked], [Reproduces], [Does not], [Remarks]), columns: (auto, auto, auto, 1fr),
  ..data.scorecard.map(line => (
    line.subject,
    ..(line.passed, line.failed, line.other).map(counts => counts.map(count => count.text).join(", ")),
  )).flatten(),
)

// How one kind of printed number fares, in a sentence.
#let tally(quantity, noun) = {
  let kind = data.kinds.at(quantity)
  if kind.judged > 0 [Of the #kind.judged #noun that can be judged, #kind.agree #if kind.agree == 1 [agrees] else [agree] with ours. ]
  if kind.causes.len() > 0 [By cause, the rest are: #kind.causes.map(((cause, count)) => [#data.causes.at(cause).title (#count)]).join("; "). ]
  if kind.uninformative > 0 [For #kind.uninformative #noun the tolerance would pass a constant guess, so we do not count them. ]
  if kind.not_run > 0 [This run lacks #kind.not_run of the #noun. ]
}

#let ours(number) = {
  if number.verdict == "not_run" [not run]
  else if number.verdict == "differs" { text(fill: colours.bad, weight: "bold")[#number.ours†] }
  else if number.verdict == "uninformative" [(#number.ours)]
  else { number.ours }
}

// A printed table beside ours, with each quantity's printed value and ours in a pair of columns.
#let compared(name, caption) = {
  let numbers = where(data.numbers, table: name)
  let (rows, columns, quantities) = ("row", "column", "quantity").map(key => numbers.map(each => each.at(key)).dedup())
  let lines = rows.map(row => (row.replace(" ", "\u{a0}"), ..where(numbers, row: row).map(each => (each.printed, ours(each)))))
  let span(count, body) = table.cell(colspan: count, align: center, body)
  ruled(
    caption,
    (
      [], ..columns.map(column => span(2 * quantities.len(), column)),
      [], ..(quantities * columns.len()).map(quantity => span(2, quantity)),
      [], ..(text(size: 7pt)[print], text(size: 7pt)[ours]) * (quantities.len() * columns.len()),
    ),
    columns: 1 + 2 * quantities.len() * columns.len(),
    align: (column, _) => if column == 0 { left } else { right },
    ..lines.flatten(),
  )
}

// A long list, as a quick run can have, is cut: the page has all of it.
#let most-differing = 60
#let differing(caption) = {
  let numbers = where(data.numbers, verdict: "differs")
  let cut = if numbers.len() > most-differing [ These are the first #most-differing of #numbers.len().]
  if numbers.len() > 0 {
    ruled(
      caption + cut, ([Table], [Cell], [], [Printed], [Ours], [Gap], [Tolerance], [Cause]),
      breakable: true, columns: (auto,) * 7 + (1fr,), align: (left,) * 3 + (right,) * 4 + (left,),
      ..numbers.slice(0, calc.min(most-differing, numbers.len())).map(each => (
        ..if each.study == "hilbert" { ([JA], each.row) } else { (each.table, [#each.row, #each.column]) },
        each.quantity, each.printed, each.ours, each.gap, each.tolerance, data.causes.at(each.cause).title,
      )).flatten(),
    )
  }
}

#let verdicts(caption, rows) = ruled(
  caption, ([Place], [Statement], [Verdict]), breakable: true, columns: (auto, 1fr, auto),
  ..rows.map(row => (place-of(row).replace("Jones and Artemiou", "JA"), row.statement, verdict(row))).flatten(),
)
