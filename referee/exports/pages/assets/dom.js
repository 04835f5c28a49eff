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
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) fragment.append(child);
  }
  node.replaceChildren(fragment);
  return node;
}

const h = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const badge = (kind, text = kind) => h("span", { class: `badge ${kind}` }, text);
const actionLink = (action) => h("a", { href: `#${action}` }, `#${action}`);
const dice = (hand) => hand.map((number) => h("span", { class: "die" }, number));
const factLink = (fact) => h("button", { type: "button", class: "link", "data-fact": fact }, fact);

// Our messages mark a command as `rule adjacency`.
const prose = (text) => text.split(/`((?:rule |impact|round|join|verify|set)[a-z.-]*)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part));

function spoken(value) {
  if (value == null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return Array.isArray(value) ? value.join(", ") || "empty" : String(value);
}

const changeRow = ({ fact, from, to }) =>
  h("li", {}, factLink(fact), ` ${spoken(from)} → `, h("b", {}, spoken(to)));
