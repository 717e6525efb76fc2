// The cursor in a student's file. Lines are numbered from 1.
class Cursor {
  constructor(pane) {
    Object.assign(this, { pane, lines: [...pane.querySelectorAll(":scope > code")] });
    this.moveTo(Number(pane.dataset.cursor));
    const before = this.lines[Math.max(0, this.line - 5)];
    if (this.line > 1) pane.scrollTop += before.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.addEventListener("click", (event) => {
      const index = this.lines.indexOf(event.target.closest("code"));
      if (index >= 0) this.moveTo(index + 1, event.shiftKey);
    });
  }

  get range() {
    return [Math.min(this.anchor, this.line), Math.max(this.anchor, this.line)];
  }

  moveTo(line, extend = false) {
    this.pane.querySelectorAll(".chosen").forEach((chosen) => chosen.classList.remove("chosen"));
    this.line = Math.max(1, Math.min(line, this.lines.length));
    if (!extend) this.anchor = this.line;
    const [first, last] = this.range;
    this.lines.slice(first - 1, last).forEach((chosen) => chosen.classList.add("chosen"));
    this.lines[this.line - 1].scrollIntoView({ block: "nearest" });
  }

  // Whether the key was one of the cursor's.
  onKey({ key, shiftKey }) {
    const notes = [...this.pane.querySelectorAll("[data-last]")];
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -25, PageDown: 25, Home: -Infinity, End: Infinity }[key];
    if (step) {
      this.moveTo(this.line + step, shiftKey);
    } else if (key === "." && notes.length) {
      const next = notes.find((note) => note.dataset.last > this.line) ?? notes[0];
      next.scrollIntoView({ block: "center" });
      this.moveTo(Number(next.dataset.last));
    } else {
      const here = notes.filter(({ dataset }) => dataset.first <= this.line && this.line <= dataset.last);
      const control = here.flatMap((note) => [...note.querySelectorAll("[data-line-key]")]).findLast((one) => one.dataset.lineKey === key);
      control?.click();
      return Boolean(control);
    }
    return true;
  }

  fill(dialog) {
    const [first, last] = this.range;
    dialog.querySelectorAll("[name=first]").forEach((input) => (input.value = first));
    dialog.querySelectorAll("[name=last]").forEach((input) => (input.value = last));
  }
}

let cursor = null;
