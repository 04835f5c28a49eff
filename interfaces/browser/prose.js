// The referee's words as parts of the page. They enter it as text, never as markup.

// An address or a file's name at the start is left as it is.
const capitalised = (text) => text.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase());
const withCode = (text) => text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part));
const outLink = (href, text, attributes) => h("a", { href, target: "_blank", rel: "noreferrer", ...attributes }, text);
