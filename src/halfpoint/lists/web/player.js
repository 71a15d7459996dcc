// One player: the one that the address names, or else the leader.

const MOST_SUGGESTIONS = 8;
const HISTORY_COLUMNS = ["period", "games", "rating", "rd", "smoothed_rating"].filter(name => holdsAny(past[name]));

function historyOf(i) {
  return Array.from({length: offsets[i + 1] - offsets[i]}, (_, k) =>
    Object.fromEntries(Object.entries(past).map(([name, values]) => [name, values[offsets[i] + k]])));
}

function facts(i, now) {
  return [
    now.rd !== null && `RD ${now.rd}`,
    now.rating !== players.rating[i] && `published as ${players.rating[i]}`,
    players.rank[i] && `rank ${players.rank[i]}`,
    ...marksOf(i),
    counted(players.games[i], "game"),
    players.last_played[i] && `last played ${players.last_played[i]}`,
    players.id?.[i] && `id ${players.id[i]}`,
  ].filter(Boolean).join(" · ");
}

// A negative position shows nobody.
function showPlayer(i) {
  list.chosen = i;
  for (const row of body.rows) row.classList.toggle("chosen", +row.dataset.i === i);
  byId("player").hidden = i < 0;
  byId("name").textContent = players.player[i] ?? "";
  if (i < 0) return;
  const rows = historyOf(i), now = rows.at(-1);
  byId("now").textContent = now.rating;
  byId("facts").textContent = facts(i, now);
  byId("past").tBodies[0].replaceChildren(...rows.filter(row => row.games || row === now).reverse().map(
    row => make("tr", {}, ...HISTORY_COLUMNS.map(
      name => make("td", {class: name}, name === "period" ? periods[row.period] : row[name] ?? "")))));
  drawChart(rows);
}

function sayUnknown(link, namesakes) {
  const name = readingsOf(link).at(-1);
  const near = namesakes.length || !wordsOf(name).length ? namesakes : directory.search(name);
  const links = near.slice(0, MOST_SUGGESTIONS).flatMap((i, k) => [k ? " or " : " Did you mean ", linkTo(i)]);
  byId("unknown").replaceChildren(
    namesakes.length ? `“${name}” fits several players.` : `“${name}” is not on this list.`,
    ...links, links.length ? "?" : "");
  byId("unknown").scrollIntoView({block: "nearest"});
}

function followAddress() {
  const link = location.hash.slice(1), found = link ? directory.named(link) : [];
  const asked = found.length === 1, cameBack = document.body.classList.contains("asked") && !link;
  document.body.classList.toggle("asked", asked);
  byId("unknown").hidden = asked || !link;
  if (asked) {
    showPlayer(found[0]);
    byId("player").scrollTop = 0;
    byId("player").focus({preventScroll: true});
    if (!byId("everyone").offsetParent) scrollTo(0, 0);
  } else if (link) {
    showPlayer(-1);
    sayUnknown(link, found);
  } else if (cameBack) {
    (body.querySelector(".chosen a") ?? byId("search")).focus();
  } else {
    showPlayer(players.rank.indexOf(1));
  }
}

// Unlike a link's own jump, this keeps the scroll, and works again for the player who is shown.
function go(event, address) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (address !== (location.hash || "#")) history.pushState(null, "", address);
  followAddress();
}

byId("past").tHead.append(
  make("tr", {}, ...HISTORY_COLUMNS.map(name => make("th", {class: name, scope: "col"}, heading(name)))));
body.onclick = event => {
  const link = event.target.closest("tr")?.querySelector("a");
  if (link) go(event, link.hash);
};
byId("back").onclick = event => go(event, "#");
byId("player").onkeydown = event => { if (event.key === "Escape") go(event, "#"); };
byId("search").onkeydown = event => { if (event.key === "Enter") body.querySelector("a")?.click(); };
addEventListener("hashchange", followAddress);
addEventListener("resize", () => list.chosen >= 0 && drawChart(historyOf(list.chosen)));
followAddress();
