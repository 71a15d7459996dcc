// The data, and the elements that show it.

const byId = id => document.getElementById(id);
const {periods, players, offsets, history: past} = JSON.parse(byId("data").textContent);
const directory = new Directory(players.player, players.id);

const HEADINGS = {rank: "#", rd: "RD", smoothed_rating: "In hindsight"};
const heading = name => HEADINGS[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const holdsAny = values => values?.some(value => value !== null);
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

// Text goes in as text nodes and never as markup, whatever a name holds.
function make(tag, attributes, ...children) {
  const node = /^(g|path|line|circle|text|title)$/.test(tag)
    ? document.createElementNS(byId("chart").namespaceURI, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// A narrow column may break the name after a comma that has no space.
function linkTo(i) {
  const name = players.player[i];
  return make("a", {href: `#${encodeURIComponent(name)}`},
    ...name.split(",").flatMap((part, k) => k ? [",", make("wbr", {}), part] : [part]));
}
