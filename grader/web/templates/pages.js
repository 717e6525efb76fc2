// Goes from page to page in place. So no key is pressed unseen, and what was typed is still there if a save fails.
let isBusy = false;
let wasTypingEarly = false;

function showFailure(text) {
  const banner = document.getElementById("failure");
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.prepend(banner);
  else document.querySelector("header").after(banner);
  banner.textContent = `${text.replace(/\.$/, "")}.`;
  banner.hidden = false;
  document.getElementById("status").textContent = "";
}

function refuse(reason) {
  document.querySelector("#refusal p").textContent = reason;
  document.getElementById("refusal").showModal();
}

async function ask(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("the desk does not answer. Run `grader mark` again, and open its new address");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// With a `body`, the address is a form's, and its answer says where to go.
async function go(address, body) {
  if (isBusy) return;
  isBusy = true;
  let failure = body ? "Not saved" : "That page did not come";
  try {
    if (body) {
      document.getElementById("status").textContent = "Saving\u2026";
      address = (await (await ask(address, { method: "POST", body })).json()).next;
      failure = "It is saved, but the next screen did not come";
    }
    const response = await ask(address);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    document.querySelectorAll(".player button").forEach((button) => button.textContent === "Pause" && button.click());
    page.querySelector("noscript").remove();
    document.title = page.title;
    document.body.replaceWith(page.body);
    window.scrollTo(0, 0);
    document.querySelectorAll(".player").forEach(setUpPlayer);
    setUp();
    history.pushState(null, "", response.url);
  } catch (error) {
    showFailure(`${failure}: ${error.message}`);
  }
  if (wasTypingEarly) refuse("You began to type before this screen had come.");
  isBusy = wasTypingEarly = false;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  go(form.getAttribute("action"), new URLSearchParams(new FormData(form, event.submitter)));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='./']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.href);
});

// A page that the Back button brings back would show marks as they were.
window.addEventListener("popstate", () => location.reload());
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

function setUp() {
  const pane = document.querySelector("[data-cursor]");
  cursor = pane && new Cursor(pane);
  document.querySelectorAll(".choices").forEach(setUpChoices);
  document.querySelector(".player button")?.setAttribute("data-key", "w");

  const start = document.querySelector("[data-start] textarea");
  start?.focus();
  start?.setSelectionRange(start.value.length, start.value.length);

  const following = document.querySelector("[data-warm]");
  if (following) fetch(following.dataset.warm).catch(() => {});
}

setUp();
