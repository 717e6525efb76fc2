// Draws a case's values from the memory as it is. Each is [name, word, shape], where a shape has one of these kinds:
//
//   number, float   width, signed, and perhaps a notation      pointer      to
//   struct          fields, each [name, offset, shape]          array        item, length, stride
//   list, tree      fields, and links, each [name, offset]      text         length
const MOST_NODES = 200;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function spellWord(word) {
  return Math.abs(word | 0) < 2 ** 16 ? String(word | 0) : `0x${word.toString(16).padStart(8, "0")}`;
}

class Painter {
  constructor(trace, state, changed) {
    Object.assign(this, { trace, memory: state.memory, changed });
    // By address, what the words that were drawn are called.
    this.names = new Map();
  }

  byte(address) {
    const word = this.memory.get(wordOf(address));
    return word === undefined ? undefined : (word >>> (8 * (address % 4))) & 255;
  }

  cell(text, look, address, name) {
    if (address === undefined) return element("i", look, text);
    const cell = element("button", `cell ${look}${this.changed.has(wordOf(address)) ? " changed" : ""}`, text);
    Object.assign(cell, { type: "button", title: name });
    cell.dataset.address = wordOf(address);
    if (!this.names.has(wordOf(address))) this.names.set(wordOf(address), name);
    return cell;
  }

  // For a shape that is an address: `word` is that, and `holder` is where it lies, if not in a register.
  follow(shape, word, holder, name) {
    if (shape.kind === "list") return this.list(shape, word, holder, name);
    if (shape.kind === "tree") return this.tree(shape, word, holder, name, new Set());
    if (!this.memory.has(wordOf(word))) return this.link(word, holder, name);
    const target = this.at(shape.to, word, name);
    if (holder !== undefined) this.names.set(holder, `the pointer ${name}`);
    return target;
  }

  link(word, holder, name) {
    return word ? this.cell(`\u2192 ${spellWord(word)}?`, "broken", holder, name) : this.cell("null", "link", holder, name);
  }

  at(shape, address, name) {
    if (!this.memory.has(wordOf(address))) return this.cell("?", "plain");
    if (shape.kind === "number" || shape.kind === "float") return this.number(shape, address, name);
    if (shape.kind === "text") return this.text(shape, address, name);
    if (shape.kind === "struct") return this.fields(shape.fields, address, name);
    if (shape.kind !== "array") return this.follow(shape, this.memory.get(address), address, name);
    const items = Array.from({ length: shape.length }, (_, index) => {
      const item = this.at(shape.item, address + index * shape.stride, `${name}[${index}]`);
      return item.tagName === "SPAN" ? element("div", "item", element("b", "", `[${index}]`), item) : item;
    });
    return element("span", "items", ...items);
  }

  fields(fields, address, name) {
    const drawn = fields.map(([field, offset, shape]) => [field, this.at(shape, address + offset, `${name}.${field}`)]);
    return element("span", "items", ...drawn.flatMap(([field, value]) => (fields.length > 1 ? [element("b", "", field), value] : [value])));
  }

  number(shape, address, name) {
    const view = new DataView(Uint8Array.from({ length: 8 }, (_, index) => this.byte(address + index) ?? 0).buffer);
    if (shape.kind === "float") {
      const value = shape.width === 4 ? view.getFloat32(0, true) : view.getFloat64(0, true);
      return this.cell(String(Number(value.toPrecision(7))), "plain", address, name);
    }
    const word = view[`get${shape.signed ? "Int" : "Uint"}${8 * shape.width}`](0, true) >>> 0;
    const [text, look] = this.trace.notations[shape.notation]?.[word] ?? [spellWord(word), "plain"];
    return this.cell(text, look, address, name);
  }

  text(shape, address, name) {
    const cells = [];
    for (let index = 0; index < Math.min(shape.length || Infinity, MOST_NODES); index++) {
      const byte = this.byte(address + index);
      if (byte === undefined) break;
      const isPlain = byte >= 32 && byte < 127;
      cells.push(this.cell(isPlain ? String.fromCharCode(byte) : `\\${byte.toString(16)}`, isPlain ? "plain" : "link", address + index, `${name}[${index}]`));
      if (!byte && !shape.length) break;
    }
    return element("span", "items", ...cells);
  }

  isNode(word, seen) {
    return word % 4 === 0 && this.memory.has(word) && !seen.has(word) && seen.size < MOST_NODES;
  }

  list(shape, word, holder, name) {
    const [[link, offset]] = shape.links;
    const [parts, seen] = [[], new Set()];
    const owner = name.replace(/\.\w+$/, "");
    while (this.isNode(word, seen)) {
      const node = `${owner}[${seen.size}]`;
      parts.push(this.cell("\u2192", "link", holder, name), this.fields(shape.fields, word, node));
      seen.add(word);
      [holder, name, word] = [word + offset, `${node}.${link}`, this.memory.get(word + offset)];
    }
    const end = seen.has(word) ? this.cell("\u2192 an earlier node", "broken", holder, name) : this.link(word ?? 0, holder, name);
    return element("span", "items", ...parts, end);
  }

  tree(shape, word, holder, name, seen) {
    if (!this.isNode(word, seen)) return this.link(word ?? 0, holder, name);
    seen.add(word);
    const children = shape.links.map(([link, offset]) => {
      const child = this.tree(shape, this.memory.get(word + offset), word + offset, `${name}.${link}`, seen);
      return element("div", "item", element("b", "", link), child);
    });
    return element("span", "items", this.cell("\u2192", "link", holder, name), this.fields(shape.fields, word, name), element("div", "branches", ...children));
  }
}

