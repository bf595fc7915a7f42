// A lab on the page. `source` answers each request, at once or later, by calling `show`.
//
// A request is {name, value}, {handle, place} or {preset}. A frame has the settings that it was
// drawn at, and everything on the page is set from the one frame, so the parts cannot disagree.

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function mount(root, spec, source) {
  let mover, behind = false, shown;

  function ask(request, holds) {
    [mover, behind] = [holds, true];
    say("");
    source.ask(request);
    if (behind) mark(true, true);
  }
  /** A stale picture dims, after a wait that is in the style sheet. */
  function mark(busy, stale) {
    if (root.getAttribute("aria-busy") !== String(busy)) root.setAttribute("aria-busy", busy);
    root.classList.toggle("samefit-stale", stale);
  }
  function say(text) {
    if (status.textContent !== text) status.textContent = text;
  }
  const lab = {
    move: (name, value, typed) => ask({ name, value }, typed ? undefined : name),
    drag: (handle, place) => ask({ handle, place }, handle),
    expect: (name) => source.expect?.(name),
    letGo: () => source.letGo?.(),
    wantNarrow: () => source.wantNarrow(),
    isBehind: () => behind,
    isDragging: (handle) => mover === handle,
    say,
  };

  const controls = spec.controls
    .filter(({ kind }) => KINDS[kind])
    .map((control) => ({ ...control, ...KINDS[control.kind](control, lab) }));
  const stop = () => controls.forEach((control) => control.stop?.());
  const view = picture(spec, lab);
  const button = (textContent, onclick) => make("button", { textContent, onclick });
  const buttons = spec.presets.map((words, preset) =>
    button(words, () => {
      stop();
      ask({ preset });
    }),
  );
  const save = button("Save as SVG", () => {
    const href = URL.createObjectURL(view.file());
    const name = spec.question.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "figure";
    make("a", { href, download: `${name}.svg` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  });
  const status = make("div", { className: "samefit-status" });
  status.setAttribute("role", "status");
  const readout = make("div", { className: "samefit-readout" });
  const audio = make("audio", { controls: true, hidden: true });
  view.element.append(status);
  root.classList.add("samefit-lab", "samefit-live");
  root.replaceChildren(
    make("div", { className: "samefit-question" }, spec.question),
    make("div", { className: "samefit-controls" }, ...controls.map(({ element }) => element)),
    make("div", { className: "samefit-buttons" }, ...buttons, make("i", {}, spec.hint), save),
    view.element,
    readout,
    audio,
  );

  // The readout never shrinks at one width, so that the page does not jump during a drag.
  let width;
  const watcher = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      if (!root.clientWidth) return;
      if (width !== root.clientWidth) readout.style.minHeight = "";
      view.fit((width = root.clientWidth));
      readout.style.minHeight = `${readout.offsetHeight}px`;
    }),
  );
  watcher.observe(readout);

  return {
    /** Show a frame. It is the `last` unless the hand has already asked for another. */
    show(frame, last = true, settling = false) {
      behind = !last;
      mark(behind || settling, false);
      for (const control of controls) {
        control.show(frame.settings[control.name], mover === control.name && (behind || control.follows));
      }
      view.show(frame, behind ? mover : undefined);
      if (frame.error) readout.replaceChildren(make("div", { className: "samefit-error" }, frame.error));
      else if (frame.readout !== shown?.readout) readout.innerHTML = frame.readout;
      if (frame.sound && frame.sound !== audio.getAttribute("src")) {
        Object.assign(audio, { src: frame.sound, hidden: false });
      }
      shown = frame;
    },
    /** No answer is coming. Put the controls back where the picture is, and say why. */
    giveUp(text) {
      mover = undefined;
      stop();
      this.show(shown);
      say(text);
    },
    setNarrow(layout) {
      view.setNarrow(layout);
      view.fit(root.clientWidth);
    },
    settings: () => shown.settings,
    say,
    close() {
      stop();
      watcher.disconnect();
    },
  };
}
