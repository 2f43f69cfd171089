
// Owns the clock, and joins the controls to the views.
class Player {
  constructor(replay) {
    Object.assign(this, { replay, time: replay.start, playing: false, picked: null });
    this.snapshot = new Snapshot(replay);
    this.showHeader();
    this.camera = new Camera(byId("scene"), replay, () => this.requestFrame());
    this.scene = new Scene(byId("scene"), replay, this.camera);
    this.events = new EventList(replay, (event) => this.pick(event));
    const seekShare = (share) => this.seekShare(share);
    const crossed = replay.gates.map((gate, i) => ({ counts: gate.crossed, color: gateColor(i) }));
    this.charts = [
      new Chart(byId("contacts-chart"), replay, [{ counts: replay.touching, color: COLORS.touching }], seekShare),
      new Chart(byId("crossings-chart"), replay, crossed, seekShare),
    ];
    this.listen();
    this.resize();
  }

  showHeader() {
    const { title, description, notices, gates } = this.replay;
    document.title = byId("title").textContent = title;
    byId("description").textContent = description;
    for (const notice of notices) {
      byId("notices").append(Object.assign(document.createElement("li"), { textContent: notice }));
    }
    const forGates = [...document.querySelectorAll(".for-gates"), byId("show-crossing").parentNode];
    for (const element of forGates) element.hidden = gates.length === 0;
    gates.forEach((_, gate) => {
      const count = Object.assign(document.createElement("span"), { title: `Gate ${gate + 1}` });
      count.style.color = gateColor(gate);
      byId("crossings-now").append(count, " ");
    });
  }

  listen() {
    const { camera } = this;
    const zoomIn = () => camera.zoom(1.5), zoomOut = () => camera.zoom(1 / 1.5);
    const nudge = (way) => this.seek(this.time + way * 0.1 * byId("speed").value);
    byId("play").onclick = () => this.play(!this.playing);
    byId("scrub").oninput = (event) => this.seekShare(event.target.valueAsNumber);
    byId("zoom-in").onclick = zoomIn;
    byId("zoom-out").onclick = zoomOut;
    byId("zoom-fit").onclick = () => camera.fit();
    const keys = new Map([
      [" ", () => this.play(!this.playing)],
      ["ArrowLeft", () => nudge(-1)], ["ArrowRight", () => nudge(1)],
      ["Home", () => this.seekShare(0)], ["End", () => this.seekShare(1)],
      ["+", zoomIn], ["=", zoomIn], ["-", zoomOut], ["0", () => camera.fit()],
    ]);
    window.addEventListener("keydown", (event) => {
      const isForControl = event.target.matches?.("select, [type=checkbox]");
      if (!keys.has(event.key) || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys.get(event.key)();
    });
    new ResizeObserver(() => this.resize()).observe(byId("scene"));
  }

  resize() {
    this.camera.resize();
    this.charts.forEach((chart) => chart.resize());
    drawTimeAxis(byId("time-axis"), this.replay);
    this.draw();
  }

  play(playing) {
    if (playing && this.time >= this.replay.end) this.seekShare(0);
    this.playing = playing;
    this.lastTick = null;
    byId("play").textContent = playing ? "Pause" : "Play";
    this.requestFrame();
  }

  seek(time) {
    this.time = clamp(time, this.replay.start, this.replay.end);
    this.requestFrame();
  }

  seekShare(share) { this.seek(this.replay.start * (1 - share) + this.replay.end * share); }

  pick(event) {
    this.play(false);
    this.picked = event;
    this.seek(event.time);
    const { snapshot } = this;
    snapshot.moveTo(this.time);
    const body = this.events.bodiesOf(event).find((b) => snapshot.present[b] && !this.replay.bodies.fixed[b]);
    if (body !== undefined) {
      this.camera.reveal(snapshot.x[body], snapshot.y[body], this.scene.extent(body));
    }
  }

  requestFrame() {
    this.frame ??= requestAnimationFrame((tick) => {
      this.frame = null;
      if (this.playing) this.advance(tick);
      this.draw();
    });
  }

  advance(tick) {
    // A tab that was hidden goes on from where it was.
    const seconds = Math.min((tick - (this.lastTick ?? tick)) / 1000, 0.25);
    this.lastTick = tick;
    this.seek(this.time + seconds * byId("speed").value);
    if (this.time >= this.replay.end) this.play(false);
  }

  draw() {
    const { replay, snapshot, time, picked } = this;
    snapshot.moveTo(time);
    this.scene.draw(snapshot, picked ? this.events.bodiesOf(picked) : []);
    this.charts.forEach((chart) => chart.draw(time));
    this.events.show(time, picked?.time === time ? picked : null);

    let present = 0, touching = 0;
    replay.bodies.fixed.forEach((fixed, body) => {
      if (fixed || !snapshot.present[body]) return;
      present++;
      touching += snapshot.touching[body];
    });
    const reading = (counts) => (counts.exact ? "" : "\u2248") + formatCount(countAt(counts, time));
    byId("present").textContent = formatCount(present);
    byId("touching").textContent = formatCount(touching);
    byId("clock").textContent = `${time.toFixed(3)} s`;
    byId("scrub").value = (time - replay.start) / (replay.end - replay.start || 1);
    byId("contacts-now").textContent = reading(replay.touching);
    replay.gates.forEach((gate, i) => { byId("crossings-now").children[i].textContent = reading(gate.crossed); });
  }
}

const player = new Player(loadReplay());
