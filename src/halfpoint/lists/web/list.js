// The list: searched, sorted, and drawn a hundred rows at a time, but printed whole.

const ROWS = 100;
const NOT_COLUMNS = ["id", "last_played", "provisional", "inactive", "pool"];
const columns = Object.keys(players).filter(name => !NOT_COLUMNS.includes(name) && holdsAny(players[name]));
const body = byId("list").tBodies[0];
const list = {found: [], shown: ROWS, sortedBy: "rating", descending: true, chosen: -1};

function kind(name) {
  if (name === "player") return "name";
  return ["rank", "rating", "rd", "games", "change"].includes(name) ? name : "trait";
}

function marksOf(i) {
  const marks = ["provisional", "inactive"].filter(mark => players[mark][i]);
  return players.pool[i] > 1 ? [...marks, `pool ${players.pool[i]}`] : marks;
}

function cell(name, i) {
  const value = players[name][i];
  if (name === "player")
    return make("td", {class: "name"}, linkTo(i), ...marksOf(i).map(mark => make("span", {class: "mark"}, mark)));
  if (name === "change" && value)
    return make("td", {class: value > 0 ? "up" : "down"}, (value > 0 ? "+" : "−") + Math.abs(value));
  return make("td", {class: kind(name)}, (kind(name) === "trait" ? value?.toFixed(2) : value) ?? "");
}

function addRows(positions) {
  for (const i of positions)
    body.append(make("tr", {"data-i": i, class: i === list.chosen ? "chosen" : ""},
      ...columns.map(name => cell(name, i))));
}

// Blanks come last either way. Ties follow the list's own order, which knows the unrounded ratings.
function sorted(positions) {
  const values = players[list.sortedBy], sign = list.descending ? -1 : 1;
  const compare = list.sortedBy === "player" ? new Intl.Collator("en", {numeric: true}).compare
    : (a, b) => a - b;
  return positions.sort((i, j) => (values[i] === null) - (values[j] === null)
    || sign * compare(values[i], values[j]) || i - j);
}

function drawList() {
  body.replaceChildren();
  addRows(list.found.slice(0, list.shown));
  byId("count").textContent =
    `${list.found.length.toLocaleString("en")} of ${counted(players.player.length, "player")}`;
  byId("more").hidden = list.shown >= list.found.length;
}

function search() {
  const text = byId("search").value, withInactive = byId("inactive").checked || text.trim();
  list.found = sorted(directory.search(text).filter(i => withInactive || !players.inactive[i]));
  list.shown = ROWS;
  drawList();
}

function showMore() {
  const first = list.shown;
  list.shown += ROWS;
  drawList();
  body.rows[first].querySelector("a").focus({preventScroll: true});
}

function sortBy(name, descending) {
  Object.assign(list, {sortedBy: name, descending});
  byId("list").querySelectorAll("th").forEach((header, k) => {
    header.ariaSort = columns[k] !== name ? null : descending ? "descending" : "ascending";
  });
  search();
}

function header(name) {
  const node = make("th", {class: kind(name), scope: "col"}, make("button", {type: "button"}, heading(name)));
  const descendingFirst = !["rank", "player", "rd"].includes(name);
  node.onclick = () => sortBy(name, name === list.sortedBy ? !list.descending : descendingFirst);
  return node;
}

// Paper can't be searched or scrolled: it has every active player, and then the inactive.
function drawWholeList() {
  body.replaceChildren();
  for (const inactive of [false, true])
    addRows(sorted(directory.where(i => players.inactive[i] === inactive)));
  byId("count").textContent = counted(players.player.length, "player");
}

byId("list").tHead.append(make("tr", {}, ...columns.map(header)));
byId("search").oninput = byId("inactive").onchange = search;
byId("more").onclick = showMore;
addEventListener("beforeprint", drawWholeList);
addEventListener("afterprint", drawList);
matchMedia("print").onchange = media => media.matches ? drawWholeList() : drawList();
sortBy("rating", true);
