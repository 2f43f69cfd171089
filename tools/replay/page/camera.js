
// Maps meters to the canvas, with y up, and follows the wheel, a drag and a pinch.
class Camera {
  constructor(canvas, replay, onChange) {
    Object.assign(this, { canvas, onChange, bounds: Camera.boundsOf(replay), fitted: true });
    this.resize();
    this.listen();
  }

  // Around the paths, the walls and the gates. Strays far from the rest are left out.
  static boundsOf({ bodies, gates }) {
    const xs = [], ys = [];
    const add = (x, y) => { xs.push(x); ys.push(y); };
    const stride = Math.ceil(bodies.time.length / 50000);
    for (let k = 0; k < bodies.time.length; k += stride) {
      add(bodies.position[2 * k], bodies.position[2 * k + 1]);
    }
    bodies.fixed.forEach((fixed, body) => {
      const k = bodies.firstKeyframe[body];
      if (!fixed || k === bodies.firstKeyframe[body + 1]) return;
      for (let c = bodies.firstCorner[body]; c < bodies.firstCorner[body + 1]; c++) {
        add(bodies.position[2 * k] + bodies.corners[2 * c],
            bodies.position[2 * k + 1] + bodies.corners[2 * c + 1]);
      }
    });
    for (const { from, to } of gates) [from, to].forEach(({ x, y }) => add(x, y));
    if (xs.length === 0) add(0, 0);

    const sorted = [xs, ys].map((values) => Float64Array.from(values).sort());
    const quantile = (values, share) => values[Math.round(share * (values.length - 1))];
    const reach = 5 * Math.max(2, ...sorted.map((v) => quantile(v, 0.95) - quantile(v, 0.05)));
    const margin = bodies.radius.reduce((widest, radius) => Math.max(widest, radius), 0.25);
    return sorted.map((values) => {
      const near = values.filter((value) => Math.abs(value - quantile(values, 0.5)) <= reach);
      return [near[0] - margin, near[near.length - 1] + margin];
    });
  }

  resize() {
    this.width = Math.max(this.canvas.clientWidth, 1);
    this.height = Math.max(this.canvas.clientHeight, 1);
    if (this.fitted) this.fit();
  }

  fit() {
    const [[left, right], [bottom, top]] = this.bounds;
    this.x = (left + right) / 2;
    this.y = (bottom + top) / 2;
    this.scale = 0.92 * Math.min(this.width / (right - left), this.height / (top - bottom));
    this.fitScale = this.scale;
    this.fitted = true;
    this.onChange();
  }

  screenX(x) { return this.width / 2 + (x - this.x) * this.scale; }
  screenY(y) { return this.height / 2 - (y - this.y) * this.scale; }
  worldX(x) { return this.x + (x - this.width / 2) / this.scale; }
  worldY(y) { return this.y - (y - this.height / 2) / this.scale; }

  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y += dy / this.scale;
    this.fitted = false;
    this.onChange();
  }

  // The point under (x, y) stays there.
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const [worldX, worldY] = [this.worldX(x), this.worldY(y)];
    this.scale = clamp(this.scale * factor, this.fitScale / 100, Math.max(1e5, this.fitScale));
    this.pan(x - this.screenX(worldX), y - this.screenY(worldY));
  }

  // Moves only if something of this radius at (x, y) is out of sight or too small to make out.
  reveal(x, y, radius) {
    if (radius > 0 && radius * this.scale < 3) {
      Object.assign(this, { x, y, scale: Math.min(10 / radius, 1e5) });
      this.pan(0, 0);
    }
    const dx = this.width / 2 - this.screenX(x), dy = this.height / 2 - this.screenY(y);
    if (Math.abs(dx) > 0.48 * this.width || Math.abs(dy) > 0.48 * this.height) this.pan(dx, dy);
  }

  listen() {
    const { canvas } = this;
    const pointers = new Map();
    const place = (event) => {
      const box = canvas.getBoundingClientRect();
      return { x: event.clientX - box.left, y: event.clientY - box.top };
    };
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const { x, y } = place(event);
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      this.zoom(Math.exp(-0.002 * pixels), x, y);
    }, { passive: false });
    canvas.addEventListener("pointerdown", (event) => pointers.set(event.pointerId, place(event)));
    for (const type of ["pointerup", "pointercancel"]) {
      window.addEventListener(type, (event) => pointers.delete(event.pointerId));
    }
    window.addEventListener("pointermove", (event) => {
      const before = pointers.get(event.pointerId);
      if (!before) return;
      const now = place(event);
      pointers.set(event.pointerId, now);
      this.pan((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
      const other = [...pointers.values()].find((pointer) => pointer !== now);
      if (!other) return;
      const spread = ({ x, y }) => Math.max(Math.hypot(x - other.x, y - other.y), 1);
      this.zoom(spread(now) / spread(before), (now.x + other.x) / 2, (now.y + other.y) / 2);
    });
  }
}
