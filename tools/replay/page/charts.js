
// Half of the slider's thumb, so that the charts' cursor stands right under it.
const CHART_INSET = 8;

function chartX(canvas, replay, time) {
  const share = (time - replay.start) / (replay.end - replay.start || 1);
  return CHART_INSET + share * (canvas.clientWidth - 2 * CHART_INSET);
}

// Counts over time, as steps. `series` is a list of { counts, color }.
class Chart {
  constructor(canvas, replay, series, onSeek) {
    Object.assign(this, { canvas, replay, series, picture: document.createElement("canvas") });
    const seek = (event) => {
      const box = canvas.getBoundingClientRect();
      onSeek((event.clientX - box.left - CHART_INSET) / (box.width - 2 * CHART_INSET));
    };
    canvas.addEventListener("pointerdown", seek);
    canvas.addEventListener("pointermove", (event) => event.buttons === 1 && seek(event));
  }

  // The curves change only with the size, so they are kept as a picture.
  resize() {
    const { canvas, replay } = this;
    const context = freshContext(canvas);
    const bottom = canvas.clientHeight - 1.5, top = 13.5;
    const peak = Math.max(1, ...this.series.map(({ counts }) =>
      counts.value.reduce((most, value) => Math.max(most, value), 0)));
    const x = (time) => chartX(canvas, replay, time);
    const y = (value) => bottom - (bottom - top) * value / peak;

    Object.assign(context, { strokeStyle: COLORS.line, lineWidth: 1 });
    for (const level of [0, peak]) strokeLine(context, x(replay.start), y(level), x(replay.end), y(level));
    for (const { counts, color } of this.series) {
      let level = countAt(counts, replay.start);
      context.beginPath();
      context.moveTo(x(replay.start), y(level));
      counts.time.forEach((time, i) => {
        if (time <= replay.start) return;
        context.lineTo(x(time), y(level));
        context.lineTo(x(time), y(level = counts.value[i]));
      });
      context.lineTo(x(replay.end), y(level));
      Object.assign(context, { strokeStyle: color, fillStyle: `${color}26`, lineWidth: 1.25, lineJoin: "round" });
      context.stroke();
      context.lineTo(x(replay.end), bottom);
      context.lineTo(x(replay.start), bottom);
      context.fill();
    }
    Object.assign(context, { fillStyle: COLORS.muted, textBaseline: "bottom" });
    context.fillText(formatCount(peak), CHART_INSET, top - 1);

    Object.assign(this.picture, { width: canvas.width, height: canvas.height });
    if (this.isVisible()) this.picture.getContext("2d").drawImage(canvas, 0, 0);
  }

  isVisible() { return this.picture.width > 0 && this.picture.height > 0; }

  draw(time) {
    if (!this.isVisible()) return;
    const { canvas } = this;
    const context = freshContext(canvas);
    context.drawImage(this.picture, 0, 0, canvas.clientWidth, canvas.clientHeight);
    const x = chartX(canvas, this.replay, time);
    Object.assign(context, { strokeStyle: COLORS.text, lineWidth: 1 });
    strokeLine(context, x, 0, x, canvas.clientHeight);
  }
}

function drawTimeAxis(canvas, replay) {
  const context = freshContext(canvas);
  const duration = replay.end - replay.start;
  if (duration <= 0 || canvas.clientWidth === 0) return;
  const step = roundStep(duration * 90 / canvas.clientWidth);
  Object.assign(context, { fillStyle: COLORS.muted, textAlign: "center", textBaseline: "top" });
  for (let i = 0; i <= duration / step; i++) {
    const time = (Math.ceil(replay.start / step) + i) * step;
    const label = `${Number(time.toPrecision(14))} s`;
    const half = context.measureText(label).width / 2;
    if (time > replay.end) break;
    context.fillText(label, clamp(chartX(canvas, replay, time), half, canvas.clientWidth - half), 1);
  }
}
