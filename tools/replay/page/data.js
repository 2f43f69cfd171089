// The replay's data, as page.cpp lays it out, and what follows from it at a given time.

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const formatCount = (count) => count.toLocaleString("en-US");

function unpack(record, types) {
  for (const [name, Type] of Object.entries(types)) {
    const text = atob(record[name]);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    record[name] = new Type(bytes.buffer);
  }
}

function loadReplay() {
  const replay = JSON.parse(byId("data").textContent);
  unpack(replay.bodies, {
    radius: Float32Array, fixed: Uint8Array, trigger: Uint8Array,
    firstCorner: Uint32Array, corners: Float32Array,
    firstKeyframe: Uint32Array, time: Float64Array, position: Float32Array,
  });
  unpack(replay.contacts, { a: Uint32Array, b: Uint32Array, begin: Float64Array, end: Float64Array });
  unpack(replay.crossings, {
    body: Uint32Array, gate: Uint32Array, time: Float64Array, direction: Int8Array,
  });
  for (const counts of [replay.touching, ...replay.gates.map((gate) => gate.crossed)]) {
    unpack(counts, { time: Float64Array, value: Float64Array });
  }
  return replay;
}

// The index of the last value that is at most `limit`, or low - 1.
function lastAtMost(values, limit, low = 0, high = values.length) {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function countAt(counts, time) {
  const index = lastAtMost(counts.time, time);
  return index < 0 ? 0 : counts.value[index];
}

// Where everybody is at one instant, and who touches.
class Snapshot {
  constructor(replay) {
    const count = replay.bodies.label.length;
    this.replay = replay;
    this.x = new Float64Array(count);
    this.y = new Float64Array(count);
    this.present = new Uint8Array(count);
    this.touching = new Uint8Array(count);
  }

  moveTo(now) {
    const { firstKeyframe, time, position } = this.replay.bodies;
    this.time = now;
    for (let body = 0; body < this.present.length; body++) {
      const first = firstKeyframe[body], end = firstKeyframe[body + 1];
      this.present[body] = first < end && time[first] <= now && now <= time[end - 1];
      if (!this.present[body]) continue;
      const from = lastAtMost(time, now, first, end), to = Math.min(from + 1, end - 1);
      const share = to === from ? 0 : (now - time[from]) / (time[to] - time[from]);
      this.x[body] = position[2 * from] * (1 - share) + position[2 * to] * share;
      this.y[body] = position[2 * from + 1] * (1 - share) + position[2 * to + 1] * share;
    }
    const { a, b, begin, end } = this.replay.contacts;
    this.touching.fill(0);
    for (let contact = lastAtMost(begin, now); contact >= 0; contact--) {
      if (end[contact] >= now) this.touching[a[contact]] = this.touching[b[contact]] = 1;
    }
  }
}

// Shared by everything that draws.

const COLORS = {
  ground: "#0e1218", grid: "#19202a", line: "#2a3442", muted: "#93a1b5", text: "#e6ebf2",
  body: "#ffffff", touching: "#ff4545", trail: "#46556b", wall: "#66758c", trigger: "#3fae7c",
  focus: "#ffd166",
};
const GATE_COLORS = ["#4cc9f0", "#b794f6", "#6ee7a8", "#f9a8d4", "#fdba74"];
const gateColor = (gate) => GATE_COLORS[gate % GATE_COLORS.length];

// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least);
}

// The canvas's context, cleared, sharp on any screen and measured in CSS pixels.
function freshContext(canvas) {
  const ratio = window.devicePixelRatio || 1;
  const width = Math.round(canvas.clientWidth * ratio);
  const height = Math.round(canvas.clientHeight * ratio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  context.font = "11px system-ui, sans-serif";
  return context;
}

function strokeLine(context, x1, y1, x2, y2) {
  context.beginPath();
  context.moveTo(x1, y1);
  context.lineTo(x2, y2);
  context.stroke();
}

function fillTextWithHalo(context, text, x, y) {
  Object.assign(context, { strokeStyle: COLORS.ground, lineWidth: 4, lineJoin: "round" });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}
