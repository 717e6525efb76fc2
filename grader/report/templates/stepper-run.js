// A recorded stretch of a run, which can be put into its state before any step. mips/stepping/ makes the trace:
//
//   first, total, focus   how many steps come before the stretch, are in the whole run, and lead to where it opens
//   ending, faults        how the case failed, and whether the last step is what crashed
//   code                  each instruction: its file, line and label, what it `does`, and which registers it `sets` and `uses`
//   steps                 three lists: each step's instruction, the value that it wrote or stored, and its address
//   others                by step, what a syscall or an odd store `uses`, `sets`, `stores` and `printed`
//   registers, memory, calls, printed   as they are when the stretch begins
//   values, notations     what to draw, as stepper-values.js says
class Run {
  constructor(trace) {
    this.trace = trace;
    [this.instructions, this.words, this.addresses] = trace.steps;
    this.length = this.instructions.length;
    // A stop is a step that begins a line of the source, or the end.
    this.stops = [...this.instructions.keys()].filter((step) => !step || !this.instruction(step).continues);
    this.stops.push(this.length);
  }

  instruction(step) {
    return this.trace.code[this.instructions[step]];
  }

  // A stretch is short, so going through it from its start is quicker than anyone can notice.
  stateBefore(end) {
    const { trace } = this;
    const state = {
      registers: [...trace.registers],
      memory: new Map(),
      setAt: new Map(),
      storedAt: new Map(),
      calls: trace.calls.map(([call, entry]) => ({ call: trace.code[call], entry: trace.code[entry] })),
      printed: trace.printed,
    };
    for (const [start, words] of Object.entries(trace.memory)) {
      words.forEach((word, index) => state.memory.set(Number(start) + 4 * index, word));
    }
    for (let step = 0; step < end; step++) this.take(step, state);
    return state;
  }

  take(step, state) {
    const instruction = this.instruction(step);
    const other = this.trace.others[step] ?? {};
    const hasFaulted = step === this.length - 1 && this.trace.faults;
    if (hasFaulted) return;
    const set = (register, word) => {
      state.registers[register] = word;
      state.setAt.set(register, step);
    };
    const store = (address, word) => {
      state.memory.set(address, word >>> 0);
      state.storedAt.set(address, step);
    };
    if (instruction.does === "call") {
      set(instruction.sets, instruction.following);
      if (step + 1 < this.length && this.instruction(step + 1).label) {
        state.calls.push({ call: instruction, entry: this.instruction(step + 1) });
      }
    } else if (instruction.does === "jump") {
      const returned = state.calls.findLastIndex((frame) => frame.call.following === this.words[step]);
      if (returned >= 0) state.calls.length = returned;
    } else if (instruction.does === "store") {
      const shift = 8 * (this.addresses[step] % 4);
      const mask = instruction.width ? (2 ** (8 * instruction.width) - 1) << shift : -1;
      const address = wordOf(this.addresses[step]);
      store(address, ((state.memory.get(address) ?? 0) & ~mask) | ((this.words[step] << shift) & mask));
    } else if (instruction.sets) {
      set(instruction.sets, this.words[step]);
    }
    for (const [register, word] of Object.entries(other.sets ?? {})) set(Number(register), word);
    for (const [address, word] of Object.entries(other.stores ?? {})) store(Number(address), word);
    state.printed += other.printed ?? "";
  }

  // The steps that led to a register's or a word's value, the latest first. It follows a value for as long as that has one source.
  history(place, end) {
    const links = [];
    while (links.length < 12) {
      const state = this.stateBefore(end);
      const step = "register" in place ? state.setAt.get(place.register) : state.storedAt.get(place.address);
      if (step === undefined) return { links, source: place };
      const instruction = this.instruction(step);
      const uses = this.trace.others[step]?.uses ? [] : instruction.uses;
      links.push({ step, place, uses });
      end = step;
      if (instruction.does === "load") place = { address: wordOf(this.addresses[step]) };
      else if (uses.length === 1) place = { register: uses[0] };
      else break;
    }
    return { links };
  }
}

function wordOf(address) {
  return address - (address % 4);
}

