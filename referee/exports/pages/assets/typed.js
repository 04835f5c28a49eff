// A fact, a Token or a Meeple as it is typed, in any of the spellings that `blame` takes.

const folded = (text) => text.normalize("NFKC").toUpperCase().toLowerCase().replace(/[\u2018\u2019]/g, "'");

// Gives its proper name, or nothing.
function nameMeant(game, typed) {
  const facts = game.facts.filter((fact) => !isDerived(fact)), text = folded(typed).trim().replace(/\s+/g, " ");
  const unquoted = text.replace(/^"((?:[^"]|"")+)"(?=[. ]|$)/, (_, name) => name.replaceAll('""', '"'));
  const names = [...game.everyone.map(({ name }) => name), ...game.renamings.map(([, old]) => old)];
  const wanted = [text, unquoted].flatMap((words) => [ofTheBoard(words), ...ofAMeeple(words, names)]);
  const owners = names.flatMap((name) => [name, ...game.sizes.map((size) => `${name}.${size}`)]);
  return [...wanted, ofTheBoard(`square ${text}`)].find((name) => facts.includes(name) || owners.includes(name));
}

const ofTheBoard = (words) => words
  .replace(/^square[. ]0*(\d+)$/, "square.$1")
  .replace(/^(gate|royal)[. ](.+)/, (_, kind, island) => `${kind}.${island.replace(/\b(?:the|island|isle|of)\b/g, "").trim()}`);

// Every way to read the words as a Meeple's name and then a part of theirs, the longest name first.
function ofAMeeple(words, names) {
  return names.toSorted((a, b) => b.length - a.length).flatMap((name) => {
    const stem = folded(name).replace(/\.$/, "");
    const found = words.startsWith(stem) && words.slice(stem.length).match(/^(?:'s|'|\.)?((?:[. ]\w+)*)$/);
    return found ? [name + found[1].replaceAll(" ", ".")] : [];
  });
}
