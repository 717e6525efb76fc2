// Brings both listings to a match. Without this script, each link still moves one of them.
function show(number) {
  for (const old of document.querySelectorAll(".shown")) old.classList.remove("shown");
  for (const side of [0, 1]) {
    const line = document.getElementById(`${side}-${number}`);
    if (!line) continue;
    const listing = line.parentElement;
    line.classList.add("shown");
    listing.scrollTop = line.offsetTop - listing.clientHeight / 6;
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  show(link.hash.split("-")[1]);
  document.querySelector(".sides").scrollIntoView({ block: "nearest" });
});

show(1);
