"use strict";
// Builders. Text only ever enters the page as a text node or an attribute, never as markup.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  return put(node, children);
}

function put(node, ...children) {
  const fragment = document.createDocumentFragment(), plain = node instanceof SVGElement || node.matches("option, textarea");
  for (const child of children.flat(Infinity)) {
    if (child === false || child == null) continue;
    fragment.append(...(typeof child === "string" && !plain ? rightToLeft.isolate(child) : [child]));
  }
  node.replaceChildren(fragment);
  return node;
}

// Left alone, two such names would swap places, and take the arrow or the numbers between them along.
const rightToLeft = {
  letter: /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u,
  pattern: null,

  // Each name stands alone, and so does any other run of such words, as in a note.
  learn(names) {
    const escaped = names.filter((name) => this.letter.test(name)).sort((a, b) => b.length - a.length)
      .map((name) => `${name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}(?!${this.letter.source})`);
    const run = `${this.letter.source}+(?:[ ,.]+${this.letter.source}+)*`;
    this.pattern = new RegExp(`(${[...escaped, run].join("|")})`, "u");
  },

  isolate(text) {
    if (!this.letter.test(text)) return [text];
    return text.split(this.pattern).map((part, i) => (i % 2 ? Object.assign(h("bdi"), { textContent: part }) : part));
  },
};

const h = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const badge = (kind, text = kind) => h("span", { class: `badge ${kind}` }, text);
const button = (attributes, ...content) => h("button", { type: "button", ...attributes }, content);
const soft = (...content) => h("p", { class: "soft" }, content);
const actionLink = (action) => h("a", { href: `#${action}` }, `#${action}`);
const factLink = (fact) => button({ class: "link", "data-fact": fact }, fact);
const dice = (hand) => h("span", { class: "dice" }, hand.map((number) => h("span", { class: "die" }, number)));
const dot = ({ mark, hue }) => h("span", { class: "dot", "--hue": hue }, mark);

// Our messages mark a command as `rule adjacency`.
const prose = (text) =>
  text.split(/`((?:rule |impact|round|join|verify|set|end|unidle)[a-z.-]*)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part));

function spoken(value) {
  if (value == null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return Array.isArray(value) ? value.join(", ") || "empty" : String(value);
}

const fromTo = ({ from, to }) => [`${spoken(from)} → `, h("b", {}, spoken(to))];
const changeRow = (change) => h("li", {}, factLink(change.fact), " ", fromTo(change));

// A long list says how much it leaves out. One with a name stays whole when it is drawn again.
const shownWhole = new Set();

function someOf(items, most, row, name) {
  if (items.length <= most + 1 || shownWhole.has(name)) return items.map(row);
  const showRest = () => {
    if (name) shownWhole.add(name);
    keepingFocus(() => more.replaceWith(...items.slice(most).map(row)));
  };
  const more = h("li", {}, button({ class: "link", onclick: showRest }, `Show the other ${(items.length - most).toLocaleString("en")}`));
  return [...items.slice(0, most).map(row), more];
}

const changeList = (changes) => h("ul", { class: "changes" }, someOf(changes, 12, changeRow));
const actionLinks = (actions) => h("ul", { class: "inline" }, someOf(actions, 10, (action) => h("li", {}, actionLink(action))));
