"use strict";
// Everything that comes from a scene is put in the page as text, never as markup.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const dataOf = (root) => JSON.parse(root.querySelector("script").textContent);
const phrases = JSON.parse(document.querySelector("main + script").textContent);
const say = (name, values) => phrases[name].replace(/%(\w+)%/g, (_, key) => values[key] ?? phrases.undrawn);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue("--" + name);

/** Where a pointer is in an element, from 0 to 1 each way. */
function placeIn(element, event) {
  const box = element.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

const columnAt = (element, event, count) => clamp(Math.floor(placeIn(element, event)[0] * count), 0, count - 1);

/** Gives an element a slider's keys, over `count` places. `current` gives -1 before any is chosen. */
function onSliderKeys(element, count, current, choose) {
  element.addEventListener("keydown", (event) => {
    const page = Math.ceil(count / 10);
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -page, PageUp: page };
    const step = { ...steps, Home: -count, End: count }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(clamp(current() + step, 0, count - 1));
  });
}

/** Calls `look` with a card while it is pointed at or has the focus, and with nothing afterwards. */
function onLook(card, look) {
  card.addEventListener("pointerenter", () => look(card));
  card.addEventListener("focus", () => card.matches(":focus-visible") && look(card));
  for (const type of ["pointerleave", "blur"]) card.addEventListener(type, () => look(null));
}

/** A blank context in the page's pixels, or nothing while the canvas is hidden. */
function contextOf(canvas) {
  if (!canvas.clientWidth) return null;
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

function startTabs(root) {
  const [bar, ...panels] = root.children;
  const buttons = [...bar.children];
  buttons.forEach((button, chosen) => button.addEventListener("click", () => {
    buttons.forEach((other) => other.setAttribute("aria-pressed", other === button));
    panels.forEach((panel, index) => (panel.hidden = index !== chosen));
    if (bar.matches(".gallery")) panels[chosen].scrollIntoView();
  }));
}

function startGraph(root) {
  const { after, before } = dataOf(root);
  const [plot, cursor, output] = [".plot", ".cursor", "output"].map((selector) => root.querySelector(selector));
  let current = -1;
  function show(column) {
    current = column;
    cursor.hidden = column < 0;
    output.textContent = "";
    if (column < 0) return;
    const [frame, count] = after[column];
    output.textContent = say("frame", { frame, count }) + (before ? say("was", { was: before[column][1] }) : "");
    cursor.style.left = `${((column + 0.5) / after.length) * 100}%`;
    plot.setAttribute("aria-valuenow", frame);
    plot.setAttribute("aria-valuetext", output.textContent);
  }
  for (const type of ["pointerdown", "pointermove"]) {
    plot.addEventListener(type, (event) => show(columnAt(plot, event, after.length)));
  }
  plot.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && show(-1));
  plot.addEventListener("blur", () => show(-1));
  onSliderKeys(plot, after.length, () => current, show);
}

function startWipe(root) {
  const input = root.querySelector("input");
  const follow = () => root.style.setProperty("--at", `${input.value}%`);
  input.addEventListener("input", follow);
  follow();
}

/** Outlines a place where pixels changed, in the pictures beside its card. */
function startRegion(card) {
  const [x, y, width, height] = card.dataset.region.split(" ").map(Number);
  const marks = all(card.closest(".split") ?? card, ".picture").map((picture) => {
    const size = ["width", "height"].map((name) => picture.querySelector("img").getAttribute(name) / 100);
    const mark = Object.assign(document.createElement("span"), { className: "region", hidden: true });
    const [left, bottom] = [`${x / size[0]}%`, `${y / size[1]}%`];
    Object.assign(mark.style, { left, bottom, width: `${width / size[0]}%`, height: `${height / size[1]}%` });
    return picture.appendChild(mark);
  });
  const look = (shown) => marks.forEach((mark) => (mark.hidden = !shown));
  onLook(card, look);
  card.addEventListener("click", () => look(card));
}

/** The draw calls and shapes of a frame, from the rows that `viewer.rs` writes. */
function readFrame(root) {
  const { size, colors, texts, draws, shapes } = dataOf(root);
  // The eight colours come round again darker, and then paler.
  const shades = [(value) => value, (value) => value * 0.6, (value) => (value + 255) / 2];
  const colorOf = (material) => colors[material % 8].slice(0, 3).map(shades[Math.floor(material / 8) % 3]);
  return {
    size,
    draws: draws.map(([material, nodes, places]) => {
      const [mark, detail, source, names] = places.map((place) => texts[place]);
      const [red, green, blue] = colorOf(material);
      const isPale = 0.3 * red + 0.59 * green + 0.11 * blue > 100;
      return { color: `rgb(${red} ${green} ${blue})`, isPale, nodes, mark, detail, source, names };
    }),
    shapes: shapes.map(([draw, label, source, isSeen, corners]) => {
      const [a, b, , d] = corners;
      const area = (b[0] - a[0]) * (d[1] - a[1]) - (b[1] - a[1]) * (d[0] - a[0]);
      return { draw, label: texts[label], source: texts[source], isSeen, corners, area: Math.abs(area) };
    }),
  };
}

/** The topmost shape at a point. One that fills most of the frame may be a veil, so it comes last. */
function shapeAt({ size, shapes }, x, y) {
  const holds = ({ corners, isSeen, area }) => {
    const sides = corners.map(([ax, ay], index) => {
      const [bx, by] = corners[(index + 1) % 4];
      return (bx - ax) * (y - ay) - (by - ay) * (x - ax);
    });
    return isSeen && area > 0 && (sides.every((side) => side >= 0) || sides.every((side) => side <= 0));
  };
  const under = shapes.filter(holds);
  return under.findLast((shape) => shape.area < size[0] * size[1] * 0.6) ?? under.at(-1);
}

/** Dims all but the lit shapes. With no picture under it, it draws the others' outlines too. */
function paintLights(canvas, frame, lit) {
  const context = contextOf(canvas);
  if (!context) return;
  const [width, height] = frame.size;
  context.scale(canvas.clientWidth / width, canvas.clientHeight / height);
  context.lineWidth = (1.5 * width) / canvas.clientWidth;
  const each = (shapes, paint) => shapes.forEach((shape) => {
    context.beginPath();
    shape.corners.forEach(([x, y]) => context.lineTo(x, y));
    context.closePath();
    paint(shape);
  });
  if (!canvas.previousElementSibling) {
    each(frame.shapes, (shape) => {
      context.strokeStyle = frame.draws[shape.draw].color;
      context.stroke();
    });
  }
  if (!lit) return;
  context.fillStyle = "rgb(13 15 20 / 72%)";
  context.fillRect(0, 0, width, height);
  context.globalCompositeOperation = "destination-out";
  context.fillStyle = "#000";
  each(lit.shapes, () => context.fill());
  context.globalCompositeOperation = "source-over";
  context.strokeStyle = theme("warning");
  each(lit.shapes, () => context.stroke());
}

/** A block for each draw call in its material's colour, under the letter of the rule that began it. */
function paintStrip(canvas, { draws }, lit) {
  const context = canvas && contextOf(canvas);
  if (!context) return;
  const step = canvas.clientWidth / draws.length;
  const [gap, top] = [step > 8 ? 2 : step > 3 ? 1 : 0, step >= 20 ? 20 : 0];
  const height = canvas.clientHeight - top;
  const [raised, strong, well] = ["raised", "strong", "well"].map(theme);
  Object.assign(context, { font: "600 11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  const fill = (color, trace) => {
    context.fillStyle = color;
    context.beginPath();
    trace();
    context.fill();
  };
  const block = (index, least) => {
    const [draw, left] = [draws[index], index * step];
    const width = Math.max(step - gap, least);
    fill(draw.color, () => context.roundRect(left + gap / 2, top, width, height, gap * 2));
    if (!top) return;
    context.fillStyle = draw.isPale ? well : strong;
    if (draw.nodes > 1) context.fillText(draw.nodes, left + step / 2, top + height / 2, width - 2);
    if (!draw.mark) return;
    fill(raised, () => context.arc(left, 9, 8, 0, 2 * Math.PI));
    context.fillStyle = strong;
    context.fillText(draw.mark, left, 10);
  };
  // Of blocks thinner than a pixel, one stands for its neighbours.
  const stride = Math.ceil(1 / step);
  context.globalAlpha = lit ? 0.25 : 1;
  for (let index = 0; index < draws.length; index += 1) {
    if (index % stride === 0) block(Math.min(index + ((index / stride) % stride), draws.length - 1), stride * step - gap);
  }
  context.globalAlpha = 1;
  lit?.draws.forEach((index) => block(index, 2));
}

function startViewer(root) {
  const frame = readFrame(root);
  const [lights, strip, cards] = [all(root, ".lights"), root.querySelector(".strip"), all(root, "button.card")];
  const fields = all(root, ".detail output > *");
  const hint = fields.map((field) => field.textContent);
  const drawsOf = (card) => card.dataset.draws.split(" ").filter(Boolean).map(Number);
  // What is pointed at is lit for as long as it is, over what was clicked.
  let [pointed, kept] = [null, null];

  function ofDraw(index, shape) {
    const { detail, source, names } = frame.draws[index];
    const nodes = shape ? `${shape.label} ${shape.source} · ${names}` : names;
    const words = [say("draw", { number: index + 1 }), detail, source, nodes];
    return { index, shape, words, draws: [index], shapes: frame.shapes.filter(({ draw }) => draw === index) };
  }

  function ofCard(card) {
    // Of the draw calls that a cause begins, only its own line's nodes are lit, if it has any.
    const named = "draws" in card.dataset && new Set(drawsOf(card));
    const drawn = frame.shapes.filter(({ draw }) => !named || named.has(draw));
    const own = drawn.filter(({ source }) => source === card.dataset.source);
    const shapes = named && !own.length ? drawn : own;
    const draws = [...(named || new Set(shapes.map(({ draw }) => draw)))];
    const [title, source] = [".body b", ".source"].map((selector) => card.querySelector(selector)?.textContent ?? "");
    const list = draws.slice(0, 12).map((index) => index + 1).join(", ") + (draws.length > 12 ? ", …" : "");
    const where = say(draws.length ? "inDraws" : "inNoDraw", { list });
    return { card, words: [title, "", source, where], draws, shapes };
  }

  function paint() {
    const lit = pointed ?? kept;
    lights.forEach((canvas) => paintLights(canvas, frame, lit));
    paintStrip(strip, frame, lit);
    fields.forEach((field, index) => (field.textContent = (lit?.words ?? hint)[index]));
  }

  function point(lit) {
    pointed = lit;
    paint();
  }

  /** A second click on the same thing lets it go. */
  function toggle(lit) {
    keep(kept && lit && kept.card === lit.card && kept.index === lit.index ? null : lit);
  }

  function keep(lit) {
    kept = lit;
    for (const card of cards) {
      card.setAttribute("aria-pressed", card === lit?.card);
      card.classList.toggle("related", "draws" in card.dataset && drawsOf(card).includes(lit?.index));
    }
    if (lit?.index !== undefined) {
      strip.setAttribute("aria-valuenow", lit.index + 1);
      strip.setAttribute("aria-valuetext", lit.words.slice(0, 3).join(", "));
    }
    point(null);
  }

  function follow(element, find) {
    element.addEventListener("pointermove", (event) => point(find(event)));
    element.addEventListener("pointerleave", () => point(null));
    element.addEventListener("click", (event) => toggle(find(event)));
  }

  for (const canvas of lights) {
    follow(canvas, (event) => {
      const [x, y] = placeIn(canvas, event);
      const shape = shapeAt(frame, x * frame.size[0], y * frame.size[1]);
      return shape ? ofDraw(shape.draw, shape) : null;
    });
  }
  for (const card of cards) {
    card.setAttribute("aria-pressed", false);
    onLook(card, (shown) => point(shown && ofCard(card)));
    card.addEventListener("click", () => toggle(ofCard(card)));
  }
  if (strip) {
    const [count, current] = [frame.draws.length, () => kept?.index ?? -1];
    const choose = (index) => keep(ofDraw(clamp(index, 0, count - 1)));
    follow(strip, (event) => ofDraw(columnAt(strip, event, count)));
    onSliderKeys(strip, count, current, choose);
    for (const button of all(root, "[data-step]")) {
      button.addEventListener("click", () => choose(current() + Number(button.dataset.step)));
    }
  }
  root.addEventListener("keydown", (event) => event.key === "Escape" && keep(null));
  const resizes = new ResizeObserver(paint);
  lights.forEach((canvas) => resizes.observe(canvas));
}

const parts = { ".tabs": startTabs, ".graph": startGraph, ".wipe": startWipe, "[data-region]": startRegion, ".viewer.split": startViewer };
for (const [selector, start] of Object.entries(parts)) all(document, selector).forEach((root) => start(root));
