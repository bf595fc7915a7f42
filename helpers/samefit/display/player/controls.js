// A lab's controls, as native inputs. A number on show is always that of the picture on show.

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A value's place among a control's stops. It is a fraction if the value lies between two. */
function placeOf({ stops }, value) {
  const above = stops.findIndex((stop) => stop >= value);
  if (above <= 0) return above ? stops.length - 1 : 0;
  return above - (stops[above] - value) / (stops[above] - stops[above - 1]);
}

/** In full if that takes at most six digits, and otherwise to four. */
function written(value) {
  const exact = Math.abs(value.toPrecision(6) - value) <= 1e-12 * Math.abs(value);
  const rounded = Number(value.toPrecision(exact ? 6 : 4));
  const extreme = rounded && (Math.abs(rounded) < 1e-4 || Math.abs(rounded) >= 1e7);
  return extreme ? rounded.toExponential().replace("+", "") : String(rounded);
}

/** The number in what was typed, or NaN. A comma is a decimal mark unless it marks thousands. */
function typedNumber(text) {
  text = text.normalize("NFKC").replace("−", "-").replace(/\s/g, "");
  const grouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  return text ? Number(text.replaceAll(",", grouped ? "" : ".")) : NaN;
}

// Each of these returns its `element`, and `show(value, held)`. A control is held while the hand
// is ahead of the picture, and then it must not be pulled back.

function slider(control, lab) {
  const { name, label, stops, names } = control;
  const range = make("input", { type: "range", name, min: 0, max: stops.length - 1 });
  const box = names ? make("output") : make("input", { type: "text", spellcheck: false });
  range.setAttribute("aria-label", label);
  box.setAttribute("aria-label", `${label}, as a number`);
  box.className = "samefit-number";
  let text, timer, typing = false;

  const stop = () => {
    clearInterval(timer);
    timer = undefined;
    if (play) play.textContent = "▶";
  };
  const step = () => {
    if (lab.isBehind()) return;
    if (range.valueAsNumber === stops.length - 1) return stop();
    lab.move(name, stops[++range.valueAsNumber]);
  };
  const play = control.play && make("button", { textContent: "▶", title: "Play or pause" });
  if (play) {
    play.setAttribute("aria-label", "Play or pause");
    play.onclick = () => {
      if (timer) return stop();
      if (range.valueAsNumber === stops.length - 1) lab.move(name, stops[(range.value = 0)]);
      lab.expect(name);
      timer = setInterval(step, control.play);
      play.textContent = "❚❚";
    };
  }

  range.oninput = () => {
    stop();
    lab.move(name, stops[range.value]);
    lab.expect(name);
  };
  range.onchange = () => lab.letGo();
  range.onpointerenter = range.onfocus = () => lab.expect(name);
  box.oninput = () => (typing = true);
  box.onfocus = () => box.select?.();
  box.onblur = box.onchange = () => {
    if (!typing) return;
    const [typed, low, high] = [typedNumber(box.value), stops[0], stops.at(-1)];
    [typing, box.value] = [false, text];
    stop();
    if (Number.isNaN(typed)) return lab.say(`That is not a number, so ${label} stays at ${text}.`);
    const value = Math.min(Math.max(control.whole ? Math.round(typed) : typed, low), high);
    lab.move(name, value, true);
    const kind = control.whole ? "is a whole number" : "runs";
    if (value !== typed) lab.say(`Here ${label} ${kind} from ${written(low)} to ${written(high)}.`);
  };
  box.onkeydown = ({ key }) => {
    if (key === "Escape") [typing, box.value] = [false, text];
    if (key === "Enter") box.onchange();
  };

  return {
    element: make("div", {}, make("span", {}, label), range, box, play || ""),
    stop,
    show(value, held) {
      const next = names ? names[value] : written(value);
      if (next !== text) range.setAttribute("aria-valuetext", (text = next));
      if (!typing && box.value !== text) box.value = text;
      if (!held) range.value = Math.round(placeOf(control, value));
    },
  };
}

function menu({ name, label, stops, names }, lab) {
  const list = make("select", { name }, ...stops.map((stop) => new Option(names[stop], stop)));
  list.setAttribute("aria-label", label);
  list.onchange = () => lab.move(name, Number(list.value));
  return {
    element: make("div", {}, make("span", {}, label), list),
    show: (value, held) => held || (list.value = value),
  };
}

function textBox({ name, label }, lab) {
  const box = make("input", { type: "text", name });
  box.setAttribute("aria-label", label);
  box.oninput = () => lab.move(name, box.value);
  return {
    element: make("div", {}, make("span", {}, label), box),
    show: (value, held) => held || box.value === value || (box.value = value),
  };
}

const KINDS = { slider, menu, text: textBox };
