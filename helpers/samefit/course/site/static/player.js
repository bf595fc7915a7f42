// Flips through a lab's frames. Nothing is fetched until the lab is near the screen.

function play(lab, film) {
  const controls = Object.keys(film.controls).map((key) => lab.querySelector(`[name="${key}"]`));
  const [image, readout, audio] = ["img", ".lab-readout", "audio"].map((s) => lab.querySelector(s));
  let current;

  function show(frame) {
    current = frame;
    controls.forEach((control, i) => {
      control.value = frame.at[i];
      if (control.type !== "range") return;
      control.nextElementSibling.value = control.ariaValueText = frame.labels[i];
    });
    // The last picture and its numbers stay, dimmed, until the next can replace both at once.
    lab.ariaBusy = "true";
    const next = new Image();
    next.onload = () => {
      if (frame !== current) return;
      image.src = next.src;
      readout.innerHTML = frame.readout;
      // The readout never shrinks, so that the page does not jump during a drag.
      readout.style.minHeight = `${readout.offsetHeight}px`;
      if (audio) audio.src = lab.dataset.home + frame.sound;
      lab.ariaBusy = "false";
    };
    next.onerror = () => frame === current && fail(lab);
    next.src = lab.dataset.home + frame.picture;
  }

  // The other controls stay put if they can. Where they are linked, the last gives way first.
  const distance = (frame) =>
    frame.at.reduce((sum, at, i) => 100 * sum + Math.abs(at - current.at[i]), 0);
  controls.forEach((control, i) =>
    control.addEventListener("input", () => {
      const fitting = film.frames.filter((frame) => frame.at[i] === Number(control.value));
      show(fitting.reduce((best, frame) => (distance(frame) < distance(best) ? frame : best)));
    }),
  );
  for (const button of lab.querySelectorAll("button")) {
    button.addEventListener("click", () => show(film.presets[button.textContent]));
  }
  if (audio) audio.preload = "metadata";
  show(film.start);
  lab.querySelector("fieldset").disabled = false;
}

function fail(lab) {
  lab.querySelector(".lab-readout").textContent = "This lab did not load. Reload the page.";
}

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target: lab } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(lab);
      const script = document.createElement("script");
      script.onload = () => play(lab, script.film);
      script.onerror = () => fail(lab);
      script.src = `${lab.dataset.home}film.js`;
      document.head.append(script);
    }
  },
  { rootMargin: "400px" },
);
document.querySelectorAll(".lab").forEach((lab) => watcher.observe(lab));
