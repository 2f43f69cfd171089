
// Draws one snapshot from above.
class Scene {
  static TRAIL_SECONDS = 1;
  static MOST_TRAILS = 1500;  // More would hide the bodies and slow the page.

  constructor(canvas, replay, camera) {
    Object.assign(this, { canvas, replay, camera });
  }

  // `marked` lists the bodies to ring.
  draw(snapshot, marked) {
    const { fixed, trigger } = this.replay.bodies;
    this.context = freshContext(this.canvas);
    this.snapshot = snapshot;
    const walls = [], triggers = [], free = [], touching = [];
    for (let body = 0; body < fixed.length; body++) {
      if (!snapshot.present[body] || !this.mayBeSeen(body)) continue;
      if (trigger[body]) triggers.push(body);
      else if (fixed[body]) walls.push(body);
      else (snapshot.touching[body] ? touching : free).push(body);
    }
    const moving = free.concat(touching);
    const gridStep = roundStep(48 / this.camera.scale);
    this.drawGrid(gridStep);
    this.drawScenery(triggers, COLORS.trigger, 0.3);
    this.drawScenery(walls, COLORS.wall, 1);
    if (moving.length <= Scene.MOST_TRAILS) this.drawTrails(moving);
    this.drawBodies(free, COLORS.body);
    this.drawBodies(touching, COLORS.touching);
    this.drawLabels(moving);
    this.replay.gates.forEach((gate, index) => this.drawGate(gate, index));
    marked.filter((body) => snapshot.present[body] && !fixed[body]).forEach((b) => this.ring(b));
    this.drawScale(gridStep);
  }

  screenX(body) { return this.camera.screenX(this.snapshot.x[body]); }
  screenY(body) { return this.camera.screenY(this.snapshot.y[body]); }

  // From the center to the farthest point, in meters.
  extent(body) {
    const { radius, firstCorner, corners } = this.replay.bodies;
    let meters = radius[body];
    for (let c = firstCorner[body]; c < firstCorner[body + 1]; c++) {
      meters = Math.max(meters, Math.hypot(corners[2 * c], corners[2 * c + 1]));
    }
    return meters;
  }

  reach(body) { return this.extent(body) * this.camera.scale; }

  mayBeSeen(body) {
    const x = this.screenX(body), y = this.screenY(body), reach = this.reach(body) + 2;
    return x > -reach && y > -reach && x < this.camera.width + reach && y < this.camera.height + reach;
  }

  trace(body) {
    const { context, camera: { scale } } = this;
    const { radius, firstCorner, corners } = this.replay.bodies;
    const x = this.screenX(body), y = this.screenY(body);
    context.beginPath();
    if (firstCorner[body] === firstCorner[body + 1]) {
      context.arc(x, y, radius[body] * scale, 0, 2 * Math.PI);
    }
    for (let c = firstCorner[body]; c < firstCorner[body + 1]; c++) {
      context.lineTo(x + corners[2 * c] * scale, y - corners[2 * c + 1] * scale);
    }
    context.closePath();
  }

  drawScenery(bodies, color, opacity) {
    const { context } = this;
    Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: 1.5, lineJoin: "round" });
    for (const body of bodies) {
      this.trace(body);
      context.globalAlpha = opacity;
      context.fill();
      context.globalAlpha = 1;
      context.stroke();
    }
  }

  drawBodies(bodies, color) {
    const { context } = this;
    Object.assign(context, { fillStyle: color, strokeStyle: COLORS.ground, lineWidth: 1 });
    for (const body of bodies) {
      const reach = this.reach(body);
      if (reach < 1.5) {  // A square looks the same at this size, and draws much faster.
        const side = Math.max(1.8 * reach, 1.5);
        context.fillRect(this.screenX(body) - side / 2, this.screenY(body) - side / 2, side, side);
        continue;
      }
      this.trace(body);
      context.fill();
      if (reach > 4) context.stroke();
    }
  }

  drawTrails(bodies) {
    const { context, camera, snapshot } = this;
    const { firstKeyframe, time, position } = this.replay.bodies;
    const since = snapshot.time - Scene.TRAIL_SECONDS;
    Object.assign(context, { strokeStyle: COLORS.trail, lineWidth: 1.25, lineJoin: "round" });
    for (const body of bodies) {
      const [first, end] = [firstKeyframe[body], firstKeyframe[body + 1]];
      const newest = lastAtMost(time, snapshot.time, first, end);
      const oldest = lastAtMost(time, since, first, end) + 1;
      const stride = Math.ceil((newest - oldest + 1) / 16);
      context.beginPath();
      context.moveTo(this.screenX(body), this.screenY(body));
      for (let k = newest; k >= oldest; k -= stride) {
        context.lineTo(camera.screenX(position[2 * k]), camera.screenY(position[2 * k + 1]));
      }
      context.stroke();
    }
  }

  drawLabels(bodies) {
    const { context } = this;
    Object.assign(context, { fillStyle: COLORS.ground, textAlign: "center", textBaseline: "middle" });
    for (const body of bodies) {
      const reach = this.reach(body), label = this.replay.bodies.label[body];
      if (reach < 9 || context.measureText(label).width > 1.7 * reach) continue;
      context.fillText(label, this.screenX(body), this.screenY(body) + 0.5);
    }
  }

  ring(body) {
    const { context } = this;
    Object.assign(context, { strokeStyle: COLORS.focus, lineWidth: 2 });
    context.beginPath();
    context.arc(this.screenX(body), this.screenY(body), this.reach(body) + 4, 0, 2 * Math.PI);
    context.stroke();
  }

  // The arrow points in direction 1, and the number stands beyond the second post.
  drawGate({ from, to }, index) {
    const { context, camera } = this;
    const x = camera.screenX(from.x), y = camera.screenY(from.y);
    const dx = camera.screenX(to.x) - x, dy = camera.screenY(to.y) - y;
    const length = Math.hypot(dx, dy), angle = Math.atan2(dy, dx), color = gateColor(index);
    Object.assign(context, { strokeStyle: color, fillStyle: color, lineWidth: 2 });
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    strokeLine(context, 0, 0, length, 0);
    context.beginPath();
    for (const post of [0, length]) context.rect(post - 3, -3, 6, 6);
    context.moveTo(length / 2 - 5, 0);
    context.lineTo(length / 2, -8);
    context.lineTo(length / 2 + 5, 0);
    context.fill();
    context.restore();
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    fillTextWithHalo(context, index + 1, x + dx + 13 * Math.cos(angle), y + dy + 13 * Math.sin(angle));
  }

  // Lines at round values of the recording's own coordinates, which help to place a gate.
  drawGrid(step) {
    const { context, camera, replay: { origin } } = this;
    const eachLine = (low, span, draw) => {
      const first = Math.ceil(low / step);
      for (let i = 0; i <= span / camera.scale / step; i++) draw((first + i) * step);
    };
    const label = (value) => String(Number(value.toPrecision(12)));
    Object.assign(context, { strokeStyle: COLORS.grid, fillStyle: COLORS.wall, lineWidth: 1 });
    Object.assign(context, { textAlign: "left", textBaseline: "bottom" });
    eachLine(camera.worldX(0) + origin.x, camera.width, (value) => {
      const x = Math.round(camera.screenX(value - origin.x)) + 0.5;
      strokeLine(context, x, 0, x, camera.height);
      if (x > 40) context.fillText(label(value), x + 4, camera.height - 3);
    });
    eachLine(camera.worldY(camera.height) + origin.y, camera.height, (value) => {
      const y = Math.round(camera.screenY(value - origin.y)) + 0.5;
      strokeLine(context, 0, y, camera.width, y);
      if (y > 60) context.fillText(label(value), 4, y - 2);
    });
  }

  drawScale(step) {
    const { context, camera } = this;
    const right = camera.width - 16, left = right - step * camera.scale, y = camera.height - 26;
    Object.assign(context, { strokeStyle: COLORS.muted, fillStyle: COLORS.muted, lineWidth: 2 });
    Object.assign(context, { textAlign: "center", textBaseline: "bottom" });
    strokeLine(context, left, y, right, y);
    context.fillText(`${Number(step.toPrecision(1))} m`, (left + right) / 2, y - 4);
  }
}
