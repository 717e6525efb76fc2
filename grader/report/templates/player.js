// The format of a film is with Recording, in results/recording.py.
async function shotsOf(recording) {
  if (!recording.film) return [];
  const words = new Uint32Array(await unpack(recording.film).arrayBuffer());
  const shots = [];
  for (let at = 0; at < words.length; ) {
    const end = at + 2 + words[at + 1] * (1 + recording.width);
    shots.push({ time: words[at], changes: words.subarray(at + 2, end) });
    at = end;
  }
  return shots;
}

// Returns a function that draws the display as it was at a time.
function projector(canvas, shots) {
  canvas.style.width = `${canvas.width * canvas.dataset.zoom}px`;
  const context = canvas.getContext("2d");
  const image = context.createImageData(canvas.width, canvas.height);
  const pixels = new Uint32Array(canvas.width * canvas.height);
  let applied = 0;
  // Changes are XORs, so the same step goes forwards and backwards.
  const toggle = ({ changes }) => {
    for (let at = 0; at < changes.length; at += 1 + canvas.width) {
      for (let x = 0; x < canvas.width; x++) pixels[changes[at] * canvas.width + x] ^= changes[at + 1 + x];
    }
  };
  return (time) => {
    while (applied < shots.length && shots[applied].time <= time) toggle(shots[applied++]);
    while (applied > 1 && shots[applied - 1].time > time) toggle(shots[--applied]);
    pixels.forEach((pixel, index) => {
      image.data[4 * index] = (pixel >> 16) & 255;
      image.data[4 * index + 1] = (pixel >> 8) & 255;
      image.data[4 * index + 2] = pixel & 255;
      image.data[4 * index + 3] = 255;
    });
    context.putImageData(image, 0, 0);
  };
}

let audio;
function sound(pitch, milliseconds) {
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** ((pitch - 69) / 12) });
  tone.connect(new GainNode(audio, { gain: 0.1 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + Math.min(milliseconds, 5000) / 1000);
}

async function setUpPlayer(player) {
  const recording = JSON.parse(player.dataset.recording);
  const find = (selector) => player.querySelector(selector);
  const [button, slider, speed] = [find("button"), find("[type=range]"), find("select")];
  const project = find("canvas") ? projector(find("canvas"), await shotsOf(recording)) : () => {};
  const cues = { ".keys kbd": recording.keys, ".notes span": recording.notes, ".output span": recording.output };
  let time = recording.milliseconds;
  let playing = 0;

  function show(now) {
    slider.value = time = now;
    find("output").textContent = `${(time / 1000).toFixed(1)} s`;
    project(time);
    for (const [selector, list] of Object.entries(cues)) {
      player.querySelectorAll(selector).forEach((cue, index) => cue.classList.toggle("later", list[index][0] > time));
    }
    find(".output")?.scrollTo(0, find(".output").scrollHeight);
  }

  function pause() {
    cancelAnimationFrame(playing);
    playing = 0;
    button.textContent = "Play";
  }

  function advance(before) {
    playing = requestAnimationFrame(() => {
      const now = performance.now();
      const next = Math.min(time + (now - before) * speed.value, recording.milliseconds);
      for (const [start, pitch, duration] of find("[type=checkbox]")?.checked ? recording.notes : []) {
        if (time <= start && start < next) sound(pitch, duration / speed.value);
      }
      show(next);
      if (next < recording.milliseconds) advance(now);
      else pause();
    });
  }

  button.addEventListener("click", () => {
    if (playing) return pause();
    if (time >= recording.milliseconds) show(0);
    button.textContent = "Pause";
    advance(performance.now());
  });
  slider.addEventListener("input", () => show(Number(slider.value)));
  find(".needs-script").remove();
  find(".controls").hidden = false;
  show(time);
}

document.querySelectorAll(".player").forEach(setUpPlayer);
