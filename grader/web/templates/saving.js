// Sends forms without leaving the page, so that what was typed is still there if a save fails.
let isBusy = false;

function showFailure(text) {
  const dialog = document.querySelector("dialog[open]");
  const banner = document.getElementById("failure");
  if (dialog) dialog.prepend(banner);
  else document.querySelector("header").after(banner);
  banner.textContent = `Not saved: ${text}.`;
  banner.hidden = false;
  document.getElementById("status").textContent = "";
  isBusy = false;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (isBusy) return;
  isBusy = true;
  document.getElementById("status").textContent = "Saving\u2026";
  try {
    const body = new URLSearchParams(new FormData(form, event.submitter));
    const response = await fetch(form.getAttribute("action"), { method: "POST", body });
    if (response.ok) location.assign((await response.json()).next);
    else showFailure((await response.text()).replace(/\.$/, ""));
  } catch {
    showFailure("the desk does not answer. Run `grader mark` again, and open its new address");
  }
});

// A page that the Back button brings back would show marks as they were.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

const following = document.querySelector("[data-warm]");
if (following) fetch(following.dataset.warm).catch(() => {});
