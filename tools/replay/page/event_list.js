
// Events in order of time. Only the rows in sight exist, so the list can be very long.
class EventList {
  static ROW_HEIGHT = 26;  // As in page.css.
  static KINDS = ["begin", "end", "crossing"];

  constructor(replay, onPick) {
    Object.assign(this, { replay, onPick, box: byId("events"), rows: new Map(), now: replay.start });
    const { contacts, crossings } = replay;
    this.all = [];
    const add = (kind) => (time, index) => this.all.push({ kind, time, index });
    contacts.begin.forEach(add("begin"));
    // Those who touch at the very end have not parted.
    contacts.end.forEach((time, index) => time < replay.end && add("end")(time, index));
    crossings.time.forEach(add("crossing"));
    this.all.sort((a, b) => a.time - b.time);
    this.decimals = EventList.decimalsFor(this.all);

    for (const kind of EventList.KINDS) byId(`show-${kind}`).onchange = () => this.filter();
    this.box.addEventListener("scroll", () => this.render());
    this.filter();
  }

  // Enough to tell most events from the next, as in a photo finish.
  static decimalsFor(events) {
    const gaps = Float64Array.from(events, ({ time }, i) => events[i + 1]?.time - time);
    const sorted = gaps.filter((gap) => gap > 0).sort();
    return clamp(Math.ceil(-Math.log10(sorted[sorted.length >> 1] ?? 1)), 3, 9);
  }

  filter() {
    const kinds = EventList.KINDS.filter((kind) => byId(`show-${kind}`).checked);
    this.shown = this.all.filter((event) => kinds.includes(event.kind));
    this.times = Float64Array.from(this.shown, (event) => event.time);
    byId("event-count").textContent = formatCount(this.shown.length);
    byId("event-rows").style.height = `${this.shown.length * EventList.ROW_HEIGHT}px`;
    byId("event-rows").replaceChildren();
    this.rows.clear();
    this.current = null;
    this.show(this.now, null);
  }

  // Highlights the picked event, or else the latest, and keeps it in sight.
  show(now, picked) {
    const before = this.current;
    this.now = now;
    this.current = lastAtMost(this.times, now);
    if (picked) this.current = this.shown.lastIndexOf(picked, this.current);
    const top = this.current * EventList.ROW_HEIGHT, { scrollTop, clientHeight } = this.box;
    const inSight = top >= scrollTop && top + EventList.ROW_HEIGHT <= scrollTop + clientHeight;
    // The list holds still under the pointer, or nothing could be clicked during play.
    if (this.current !== before && !inSight && !this.box.matches(":hover")) {
      this.box.scrollTop = top - clientHeight / 3;
    }
    this.render();
  }

  render() {
    const { scrollTop, clientHeight } = this.box;
    const first = Math.max(Math.floor(scrollTop / EventList.ROW_HEIGHT) - 1, 0);
    const end = Math.min(first + Math.ceil(clientHeight / EventList.ROW_HEIGHT) + 3, this.shown.length);
    for (const [position, row] of this.rows) {
      if (position >= first && position < end) continue;
      row.remove();
      this.rows.delete(position);
    }
    for (let position = end - 1; position >= first; position--) {
      if (!this.rows.has(position)) {
        this.rows.set(position, this.createRow(position));
        byId("event-rows").insertBefore(this.rows.get(position), this.rows.get(position + 1) ?? null);
      }
      const { classList } = this.rows.get(position);
      classList.toggle("current", position === this.current);
      classList.toggle("ahead", this.times[position] > this.now);
    }
  }

  bodiesOf({ kind, index }) {
    const { contacts, crossings } = this.replay;
    return kind === "crossing" ? [crossings.body[index]] : [contacts.a[index], contacts.b[index]];
  }

  describe(event) {
    const { bodies, crossings } = this.replay;
    const [a, b] = this.bodiesOf(event).map((body) => {
      const kind = bodies.trigger[body] ? "trigger " : bodies.fixed[body] ? "wall " : "";
      return kind + bodies.label[body];
    });
    if (event.kind !== "crossing") return `${a} and ${b} ${event.kind === "begin" ? "touch" : "part"}`;
    const sign = crossings.direction[event.index] > 0 ? "+" : "\u2212";
    return `${a} crosses gate ${crossings.gate[event.index] + 1} (${sign}1)`;
  }

  // Labels come from the file, so they only ever become text.
  createRow(position) {
    const event = this.shown[position];
    const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const text = this.describe(event);
    const row = element("button", {
      className: "event",
      title: `${event.time.toFixed(9)} s: ${text}`,
      onclick: () => this.onPick(event),
    });
    const mark = element("i", { className: `mark ${event.kind}` });
    if (event.kind === "crossing") mark.style.background = gateColor(this.replay.crossings.gate[event.index]);
    row.style.top = `${position * EventList.ROW_HEIGHT}px`;
    row.append(element("time", { textContent: event.time.toFixed(this.decimals) }), mark,
               element("span", { textContent: text }));
    return row;
  }
}
