// The stepper's controls and panes.
const LINES_AROUND = 6;

function sourceLines(file) {
  const listing = [...document.querySelectorAll("pre[data-file]")].find((pre) => pre.dataset.file === file);
  return listing ? listing.textContent.split("\n") : [];
}

class Stepper {
  constructor(root, trace) {
    Object.assign(this, { root, trace, run: new Run(trace), sources: trace.files.map(sourceLines) });
    this.suspects = JSON.parse(root.dataset.suspects);
    this.slider = this.find("[type=range]");
    this.slider.max = this.run.stops.length - 1;
    this.slider.addEventListener("input", () => this.show(Number(this.slider.value)));
    root.addEventListener("click", (event) => this.onClick(event.target.closest("button")));
    root.addEventListener("keydown", (event) => this.onKey(event));
    this.find(".needs-script").remove();
    this.find(".panes").hidden = false;
    this.help = [...this.find(".history").childNodes];
    this.show(this.stopOf(trace.focus));
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  stopOf(step) {
    return this.run.stops.findLastIndex((stop) => stop <= step);
  }

  lineOf(instruction) {
    return `line ${instruction.line}${instruction.file ? ` of ${this.trace.files[instruction.file]}` : ""}`;
  }

  // The nearest stop that way which is in no deeper a call than this one.
  over(direction) {
    const state = this.run.stateBefore(0);
    const depths = [];
    for (let step = 0; step <= this.run.length; step++) {
      depths.push(state.calls.length);
      if (step < this.run.length) this.run.take(step, state);
    }
    const depthAt = (stop) => depths[this.run.stops[stop]];
    let stop = this.stop + direction;
    while (depthAt(stop) > depthAt(this.stop)) stop += direction;
    return stop;
  }

  target(move) {
    const targets = {
      first: () => 0,
      back: () => this.stop - 1,
      "back-over": () => this.over(-1),
      over: () => this.over(1),
      forward: () => this.stop + 1,
      last: () => Infinity,
      suspect: () => this.stopOf(this.trace.focus),
    };
    return targets[move]();
  }

  onKey(event) {
    const moves = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "back-over", ArrowDown: "over", Home: "first", End: "last", s: "suspect" };
    if (!(event.key in moves) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.show(this.target(moves[event.key]));
  }

  onClick(button) {
    const { move, step, register, address } = button?.dataset ?? {};
    if (move) this.show(this.target(move));
    else if (step) this.show(this.stopOf(Number(step)));
    else if (register) this.explain({ register: Number(register) });
    else if (address) this.explain({ address: Number(address) });
  }

  show(stop) {
    const { run, trace } = this;
    const hadFocus = this.root.contains(document.activeElement);
    this.stop = this.slider.value = Math.max(0, Math.min(stop, run.stops.length - 1));
    this.step = run.stops[this.stop];
    this.state = run.stateBefore(this.step);
    const since = run.stops[this.stop - 1] ?? 0;
    const changed = (when) => new Set([...when].filter(([, step]) => step >= since).map(([place]) => place));

    const isAtEnd = this.step === run.length;
    const instruction = run.instruction(isAtEnd ? run.length - 1 : this.step);
    const isCut = trace.first + run.length < trace.total;
    const ending = isCut ? "The recording ends here, and the run goes on." : `It ends here: ${trace.ending}`;
    const count = `after ${(trace.first + this.step).toLocaleString("en")} of ${trace.total.toLocaleString("en")} instructions`;
    this.find(".position").textContent = isAtEnd ? ending : `About to run ${this.lineOf(instruction)}, ${count}.`;
    this.showSource(instruction);
    this.showValues(changed(this.state.storedAt));
    this.showRegisters(changed(this.state.setAt));
    this.showCalls();
    this.find(".history").replaceChildren(...this.help);
    this.find(".printed").textContent = this.state.printed;
    this.find(".printed").hidden = !this.state.printed;
    if (hadFocus && !this.root.contains(document.activeElement)) this.root.focus({ preventScroll: true });
  }

  showSource({ file, line }) {
    const lines = this.sources[file];
    const first = Math.max(0, Math.min(line - 1 - LINES_AROUND, lines.length - 2 * LINES_AROUND - 1));
    const rows = lines.slice(first, first + 2 * LINES_AROUND + 1).map((text, index) => {
      const isSuspect = this.suspects.some(([name, number]) => name === this.trace.files[file] && number === first + index + 1);
      return element("span", `${first + index + 1 === line ? "current" : ""}${isSuspect ? " suspected" : ""}`, text);
    });
    this.find(".source").replaceChildren(...(rows.length ? rows : [`This is in ${this.trace.files[file]}, which is not yours.`]));
  }

  showValues(changed) {
    this.painter = new Painter(this.trace, this.state, changed);
    const values = this.trace.values.map(([name, word, shape]) =>
      element("div", "value", element("b", "", name), this.painter.follow(shape, word, undefined, name)),
    );
    this.find(".values").replaceChildren(...values);
  }

  spell(word) {
    const name = this.painter.names.get(word);
    const noted = this.trace.notations.map((notation) => notation[word]?.[0]).find(Boolean);
    if (name) return `\u2192 ${name.replace(/^the pointer /, "")}`;
    return noted && word > 255 ? `${noted} (${spellWord(word)})` : spellWord(word);
  }

  showRegisters(changed) {
    const isUsed = (register) => this.trace.code.some((one) => one.sets === register || one.uses.includes(register));
    const shown = [...this.trace.names.keys()].filter((register) => register > 1 && (isUsed(register) || register in this.trace.arguments));
    const buttons = shown.map((register) => {
      const word = this.state.registers[register];
      const button = element("button", changed.has(register) ? "changed" : "", element("b", "", this.trace.names[register]), this.spell(word));
      Object.assign(button, { type: "button", title: `0x${word.toString(16).padStart(8, "0")}` });
      button.dataset.register = register;
      return button;
    });
    this.find(".registers").replaceChildren(...buttons);
  }

  showCalls() {
    const calls = this.state.calls.slice(-8).map(({ call, entry }) => `${entry.label ?? "a function"}, called on ${this.lineOf(call)}`);
    const outer = this.state.calls.length > 8 ? ["and more"] : [];
    this.find(".calls").replaceChildren(...[...calls.reverse(), ...outer, this.trace.function].map((text) => element("li", "", text)));
  }

  nameOf(place) {
    if ("register" in place) return this.trace.names[place.register] ?? "HI or LO";
    const onStack = Math.abs(place.address - this.state.registers[29]) < 2 ** 16;
    return this.painter.names.get(place.address) ?? `${onStack ? "the stack" : "the word"} at ${spellWord(place.address)}`;
  }

  explain(place) {
    const { links, source } = this.run.history(place, this.step);
    // The assembler's own register is no part of the story.
    const told = links.filter((link) => link.place.register !== 1);
    // A loop's counter comes from the same line again and again.
    const isRepeat = (link, index) => index > 0 && this.run.instruction(link.step) === this.run.instruction(told[index - 1].step);
    const items = told.filter((link, index) => !isRepeat(link, index)).map(({ step, place, uses }) => {
      const instruction = this.run.instruction(step);
      const button = element("button", "", this.lineOf(instruction));
      button.type = "button";
      button.dataset.step = step;
      const verb = "address" in place ? "was stored to" : instruction.does === "load" ? "was loaded" : "was set";
      const text = (this.sources[instruction.file][instruction.line - 1] ?? "").replace(/^[^|]*\|\s*/, "");
      const from = uses.filter((register) => register > 1 && register < 32).map((register) => this.trace.names[register]);
      const hint = from.length > 1 ? ` Go there to follow ${from.join(" or ")}.` : "";
      return element("li", "", `${this.nameOf(place)} ${verb} on `, button, " ", element("code", "", text), hint);
    });
    if (source) items.push(element("li", "", `${this.nameOf(source)} ${this.asAtStart(source)}`));
    const word = "register" in place ? this.state.registers[place.register] : this.state.memory.get(place.address);
    const heading = element("b", "", `Where ${this.nameOf(place)}, which is ${this.spell(word)}, came from`);
    this.find(".history").replaceChildren(heading, element("ol", "", ...items));
    this.find(".history").scrollIntoView({ block: "nearest" });
  }

  asAtStart(place) {
    if (this.trace.first) return "had that value before this recording begins.";
    if (place.register in this.trace.arguments) return `is the argument ${this.trace.arguments[place.register]}.`;
    return "had that value at the start, and no line has set it.";
  }
}

document.querySelectorAll(".stepper").forEach(async (root) => new Stepper(root, await unpack(root.dataset.trace).json()));
