// A control names its own key: data-key presses it, and data-focus only goes there.
function controlFor(key, scope) {
  const controls = [...scope.querySelectorAll("[data-key], [data-key-too], [data-focus]")];
  const isInScope = (control) => (control.closest("dialog") ?? document) === scope;
  return controls.filter(isInScope).find(({ dataset }) => [dataset.key, dataset.keyToo, dataset.focus].includes(key));
}

// The first nine of a list's choices that a search has left get the number keys.
function offer(choices, words) {
  const wanted = words.toLowerCase().split(/\s+/);
  let number = 0;
  for (const choice of choices.querySelectorAll("a, button")) {
    const text = (choice.querySelector("kbd + span") ?? choice).textContent.toLowerCase();
    choice.hidden = !wanted.every((word) => text.includes(word));
    const label = choice.querySelector("kbd");
    if (label) label.textContent = choice.dataset.key = !choice.hidden && ++number < 10 ? number : "";
  }
}

function onTyping(event, scope) {
  const field = event.target;
  if (event.key === "Escape" && scope === document) {
    field.blur();
  } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing && field.matches("textarea, [type=search]")) {
    event.preventDefault();
    if (field.type === "search") scope.querySelector(".choices > :not([hidden])")?.click();
    else field.form.requestSubmit();
  }
}

function goThrough(step) {
  const boxes = [...document.querySelectorAll(".member [type=checkbox]")];
  document.getElementById("evidence")?.scrollBy(0, 160 * step);
  const box = boxes[Math.max(0, boxes.indexOf(document.activeElement) + step)];
  box?.focus({ preventScroll: true });
  box?.scrollIntoView({ block: "center" });
}

document.addEventListener("keydown", (event) => {
  // AltGr, which some keyboards need for [ and ], comes as Ctrl with Alt.
  if (event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && !event.ctrlKey && event.key.length > 1)) return;
  const scope = document.querySelector("dialog[open]") ?? document;
  const beginsTyping = "cbrpo".includes(event.key);
  // A key that is pressed early, or held, must not mark a student whom nobody has seen.
  if (isBusy) {
    wasTypingEarly ||= beginsTyping;
    return event.preventDefault();
  }
  if (event.target.matches("[type=range]") && event.key.startsWith("Arrow")) return;
  if (event.target.matches("textarea, select, input:not([type=checkbox], [type=range])")) return onTyping(event, scope);
  const control = controlFor(event.key, scope);
  if (control) {
    event.preventDefault();
    if (event.repeat && control.matches("button")) return;
    if (control.dataset.focus === event.key || control.matches("input")) control.focus();
    else control.click();
  } else if (scope === document && beginsTyping) {
    refuse(`The key ${event.key} does nothing on this screen. Comments and marks need a student's code in view.`);
  } else if (scope === document && "jk".includes(event.key)) {
    goThrough(event.key === "j" ? 1 : -1);
  } else if (scope === document && cursor?.onKey(event)) {
    event.preventDefault();
  } else if (scope === document && event.key.startsWith("Arrow")) {
    document.getElementById("code")?.scrollBy(0, { ArrowUp: -80, ArrowDown: 80 }[event.key] ?? 0);
  }
});

document.addEventListener("click", (event) => {
  const { opens, ticks } = event.target.closest("button")?.dataset ?? {};
  if (opens) {
    cursor?.fill(document.getElementById(opens));
    document.getElementById(opens).showModal();
  } else if (ticks !== undefined) {
    const boxes = [...document.querySelectorAll(".member [type=checkbox]")];
    const areAllTicked = boxes.every((box) => box.checked);
    boxes.forEach((box) => (box.checked = !areAllTicked));
  }
});

// A failure stays in sight when its box is closed.
document.addEventListener("close", () => document.querySelector("header").after(document.getElementById("failure")), true);

function setUpChoices(choices) {
  const search = choices.parentElement.querySelector("[type=search]");
  search?.addEventListener("input", () => offer(choices, search.value));
  if (choices.querySelector("kbd + span")) offer(choices, "");
}

// Saving one of the bank's comments would drop what had been typed in another.
document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches(".member")) return;
  document.querySelectorAll("form.member").forEach((form) => (form.inert = form !== target.form));
});
