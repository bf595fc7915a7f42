{
  const show = (output, on) => output?.style.setProperty("display", on ? "" : "none");
  /* The classic notebook runs a copy of this script elsewhere, so the note has to be looked for. */
  for (const words of document.querySelectorAll(".samefit-asleep:not([data-watched])")) {
    const note = words.closest(".jp-OutputArea-child, .display_data, .output_area, .output_container");
    if (!note) continue;
    const choose = () => {
      const widget = note.nextElementSibling, live = widget?.querySelector(".samefit-live");
      show(note.previousElementSibling, !live);
      show(note, !live);
      if (widget?.querySelector(".jupyter-widgets")) show(widget, live);
      if (live) watcher.disconnect();
    };
    const watcher = new MutationObserver(choose);
    watcher.observe(note.parentElement, {childList: true, subtree: true, attributeFilter: ["class"]});
    words.toggleAttribute("data-watched");
    choose();
  }
  /* Jupyter takes a plain key on any control but a text box as a command for the cell. */
  window.samefitKeys ??= addEventListener("keydown", ({target, key, ctrlKey, metaKey, shiftKey}) => {
    const forJupyter = /^(Escape|Page)/.test(key) || (key === "Enter" && shiftKey) || ((ctrlKey || metaKey) && key !== "a");
    if (target.closest?.(".samefit-live")) target.toggleAttribute("data-lm-suppress-shortcuts", !forJupyter);
  }, true) ?? true;
}
