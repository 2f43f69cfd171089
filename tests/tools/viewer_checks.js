// Runs inside a replay page; see viewer_test.py. It acts through the controls, and judges by text
// and pixels. Only to find a place on the canvas does it ask the page's camera.

const WHITE = "255,255,255", RED = "255,69,69", GATE = "76,201,240", WALL = "102,117,140";
const text = (id) => document.getElementById(id).textContent;
const rows = () => [...document.querySelectorAll(".event")];
const rowTexts = () => rows().map((row) => [...row.children].map((part) => part.textContent).join("|"));
const drawn = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

function expect(what, actual, expected = true) {
  const [is, want] = [actual, expected].map((value) => JSON.stringify(value));
  if (is !== want) throw new Error(`${what}: ${is}, expected ${want}`);
  console.log(`ok: ${what}`);
}

function screenPoint(x, y) {
  const { camera, replay: { origin } } = player;
  return [camera.screenX(x - origin.x), camera.screenY(y - origin.y)];
}

function colorAt(x, y) {
  const [left, top] = screenPoint(x, y).map((value) => Math.floor(value * devicePixelRatio));
  return byId("scene").getContext("2d").getImageData(left, top, 1, 1).data.slice(0, 3).join();
}

function pixelsOf(id, color) {
  const canvas = byId(id), [r, g, b] = color.split(",").map(Number);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let i = 0; i < data.length; i += 4) {
    count += Math.hypot(data[i] - r, data[i + 1] - g, data[i + 2] - b) < 8 && data[i + 3] > 200;
  }
  return count;
}

function point(id, Type, type, [x, y], more = {}) {
  const box = byId(id).getBoundingClientRect();
  const place = { clientX: box.left + x, clientY: box.top + y, bubbles: true, cancelable: true };
  byId(id).dispatchEvent(new Type(type, { ...place, ...more }));
  return drawn();
}

function scrubTo(share) {
  byId("scrub").value = share;
  byId("scrub").dispatchEvent(new Event("input"));
  return drawn();
}

function click(element) {
  element.click();
  return drawn();
}

async function walk() {
  const id = "<\/script><img src=x onerror=document.title='run'>";
  expect("events in order of time", rowTexts(),
         [`1.600||1 and ${id} touch`, `2.400||1 and ${id} part`, "3.000||1 crosses gate 1 (\u22121)"]);
  expect("text stays text", [document.title, document.images.length], ["<b>walk.csv", 0]);
  expect("nothing is fetched", performance.getEntriesByType("resource").length, 0);
  expect("white when apart", [colorAt(0, -0.15), colorAt(2, 0.45)], [WHITE, WHITE]);
  expect("the gate is drawn", colorAt(3, 0.7), GATE);
  expect("both charts are drawn", pixelsOf("contacts-chart", RED) > 50 && pixelsOf("crossings-chart", GATE) > 50);

  await scrubTo(0.55);
  expect("scrubbing moves the clock", text("clock"), "2.200 s");
  expect("red when touching", [colorAt(2.2, -0.15), colorAt(2, 0.45)], [RED, RED]);
  expect("counts in contact", [text("touching"), text("contacts-now"), text("crossings-now").trim()], ["2", "1", "0"]);

  await click(rows()[2]);
  expect("a click jumps to the event", [text("clock"), text("crossings-now").trim()], ["3.000 s", "1"]);
  expect("white again", colorAt(2.85, 0), WHITE);
  await click(byId("show-end"));
  expect("a kind of event can be hidden", rows().length, 2);
  await point("contacts-chart", PointerEvent, "pointerdown", [0, 10]);
  expect("a click on a chart seeks", text("clock"), "0.000 s");

  const area = pixelsOf("scene", WHITE), anchor = screenPoint(2, 0.3).map(Math.round);
  const offset = () => screenPoint(2, 0.3).map((value, i) => Math.round((value - anchor[i]) / 10) * 10 + 0);
  await point("scene", WheelEvent, "wheel", anchor, { deltaY: 350 });
  expect("the wheel zooms about the pointer", [pixelsOf("scene", WHITE) < area / 3, offset()], [true, [0, 0]]);
  await point("scene", PointerEvent, "pointerdown", [100, 100]);
  await point("scene", PointerEvent, "pointermove", [180, 60]);
  await point("scene", PointerEvent, "pointerup", [180, 60]);
  await point("scene", PointerEvent, "pointermove", [300, 300]);
  expect("a drag pans", [offset(), colorAt(2, 0.48)], [[80, -40], WHITE]);
  await click(byId("zoom-fit"));
  expect("Fit goes back", offset(), [0, 0]);

  byId("speed").value = "16";
  await click(byId("play"));
  while (text("play") === "Pause") await drawn();
  expect("play runs to the end", [text("clock"), colorAt(4, -0.15)], ["4.000 s", WHITE]);
}

async function race() {
  const times = rows().map((row) => row.firstChild.textContent);
  expect("a photo finish gets enough decimals", new Set(times).size, 8);
  await click(rows()[2]);
  expect("three have reached the line", text("touching"), "3");
}

async function thinnedCity() {
  expect("thinning is announced", /30000 of 39200 bodies/.test(text("notices")));
  expect("walls and people fill the view, despite the stray", pixelsOf("scene", WALL) > 1000 && pixelsOf("scene", RED) > 300);
  expect("a long list has few rows", rows().length < 60 && text("event-count").length > 5);
  byId("events").scrollTop = byId("events").scrollHeight;
  await drawn();
  await click(rows().at(-1));
  expect("its last event can be reached", text("clock"), "0.050 s");
}

function runChecks(suite) {
  drawn().then(suite).then(() => console.log("done"), (error) => console.log(`FAILED: ${error.message}`));
}
