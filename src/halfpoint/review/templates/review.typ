// Sets the elements of review.html as a paper. typesetting.py hands them over as JSON.

#set document(title: "A review of Glickman's rating system with strength-dependent ties", date: none)
#set page(paper: "a4", margin: (x: 20mm, y: 22mm), numbering: "1")
#set text(font: "Libertinus Serif", size: 10pt, lang: "en", region: "gb")
#set par(justify: true, spacing: 0.9em, leading: 0.58em)
#show raw: set text(size: 1.05em, hyphenate: false)
#show heading: set block(above: 1.4em, below: 0.8em)
#show heading: set par(justify: false)
#show heading.where(level: 1): set text(size: 12pt)
#show heading.where(level: 2): set text(size: 10.5pt)
#show regex("[αβ][01]"): it => it.text.first() + sub(it.text.last())
#show link: set text(fill: rgb("#005a8e"))

#let elements(node) = node.children.filter(child => type(child) != str)

#let picture(node, share) = layout(room => {
  let whole = image("/" + node.data-vector, width: share * room.width, alt: node.alt)
  let tallest = 205mm * share
  let fits = measure(whole).height <= tallest
  align(center, if fits { whole } else { image("/" + node.data-vector, height: tallest) })
})

#let cells(node, shown) = {
  set text(size: 7.6pt * node.scale, hyphenate: false, number-width: "tabular")
  set par(justify: false, leading: 0.45em)
  let cell(each) = table.cell(
    colspan: int(each.at("colspan", default: "1")),
    align: (if each.at("class", default: "") == "number" { right } else { left })
      + (if each.tag == "th" { bottom } else { top }),
    inset: (x: 0.45em, top: if "colspan" in each { 0.7em } else { 0.3em }, bottom: 0.3em),
    breakable: false,
    each.children.map(shown).join(),
  )
  align(center, table(
    columns: node.widths.map(width => width * 100%),
    stroke: none,
    table.header(table.hline(stroke: 0.7pt), ..node.rows.first().map(cell), table.hline(stroke: 0.4pt)),
    // A row of one cell is a subheading, which stays with its rows.
    ..node.rows.slice(1).map(row => {
      if "colspan" in row.first() { table.header(level: 2, cell(row.first())) } else { row.map(cell) }
    }).flatten(),
    table.hline(stroke: 0.7pt),
  ))
}

#let shown(node, share: 0.92) = {
  if type(node) == str { return node }
  let (tag, kind) = (node.tag, node.at("class", default: ""))
  let share = if kind == "appendix" { 1 } else { share }
  if tag == "nav" { return }
  if tag == "img" { return picture(node, share) }
  if tag == "table" { return cells(node, shown) }
  if kind == "equation" { return math.equation(block: true, eval(node.data-typst, mode: "math")) }
  if tag == "ul" { return list(..elements(node).map(shown)) }
  if tag == "ol" { return enum(..elements(node).map(shown)) }

  let spaced = tag in ("main", "section", "div", "figure", "dl")
  let children = if spaced { elements(node) } else { node.children }
  // A paragraph neither starts nor ends with the template's line break.
  for (at, end) in ((0, start), (-1, end)) {
    if tag in ("p", "li", "figcaption") and children != () and type(children.at(at)) == str {
      children.at(at) = children.at(at).trim(at: end)
    }
  }
  let body = children.map(child => shown(child, share: share)).join()
  if body == none { return }
  if "id" in node { body = [#metadata(none)#label(node.id)#body] }

  if tag == "h1" {
    align(center, par(justify: false, text(size: 17pt, weight: "bold", body)))
  } else if tag in ("h2", "h3") {
    heading(level: int(tag.last()) - 1, body)
  } else if kind == "abstract" {
    pad(x: 10mm, y: 2mm, text(size: 9.5pt, body))
  } else if kind == "appendix" {
    pagebreak() + body
  } else if tag == "figure" {
    let tables = elements(node).filter(child => child.tag == "div").map(div => elements(div).first())
    let long = tables.map(each => each.rows.len()).sum(default: 0) > 22
    let whole = block(breakable: long, width: 100%, above: 1.4em, below: 1.4em, body)
    // In the main text every exhibit floats: they keep their order, and leave no page half empty.
    if share < 1 { place(auto, float: true, align(left, whole)) } else { whole }
  } else if tag == "figcaption" {
    block(sticky: "data-above" in node, below: 0.7em, text(size: 8.5pt, body))
  } else if tag in ("p", "dd") {
    body + parbreak()
  } else if tag == "dt" {
    strong(body) + h(0.5em)
  } else if tag == "pre" {
    block(fill: luma(245), inset: 5pt, width: 100%, raw(node.children.join().trim(), block: true))
  } else if tag == "code" {
    raw(node.children.join())
  } else if tag == "a" {
    link(if node.href.starts-with("#") { label(node.href.slice(1)) } else { node.href }, body)
  } else if tag == "b" {
    if kind.ends-with("open") { emph(body) } else { strong(body) }
  } else if tag == "i" {
    emph(body)
  } else if tag == "sub" {
    sub(body)
  } else if tag == "small" {
    text(fill: luma(80), body)
  } else { body }
}

#shown(json(bytes(sys.inputs.page)))
