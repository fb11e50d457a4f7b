// The Images tab: a list of images, and one of them under two protocols or from two models.

const withNeighbours = (shape) => [shape, ...shape.partners, ...shape.overlaps.map(({ other }) => other)];

class Viewer {
  #turn = 0;

  constructor() {
    this.element = document.getElementById("viewer").content.firstElementChild.cloneNode(true);
    document.adoptNode(this.element);
    this.panels = [...this.element.querySelectorAll(".panel")].map(
      (panel) => new Panel(panel, this.part(".tooltip")),
    );
    this.camera = new Camera(this.panels.map((panel) => panel.canvas));
    this.element.addEventListener("input", ({ target }) => this.#changed(target));
    this.element.addEventListener("click", ({ target }) => this.#zoomTo(target.closest("tr")?.shape));
    this.element.addEventListener(
      "keydown",
      ({ key, target }) => key === "Enter" && this.#zoomTo(target.shape),
    );
    const actions = {
      previous: () => this.#step(-1),
      next: () => this.#step(1),
      in: () => this.camera.zoom(1.6),
      out: () => this.camera.zoom(1 / 1.6),
      fit: () => this.camera.steer(this.camera.whole),
    };
    for (const [name, action] of Object.entries(actions))
      this.part(`[name=${name}]`).addEventListener("click", action);
    const keys = { ArrowLeft: "previous", ArrowRight: "next", "+": "in", "=": "in", "-": "out", 0: "fit" };
    document.addEventListener("keydown", (event) => {
      const isTyping = event.target.matches("select, input:not([type=checkbox])");
      if (
        isTyping ||
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        !this.element.offsetParent ||
        !keys[event.key]
      )
        return;
      event.preventDefault();
      actions[keys[event.key]]();
    });
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  async show(place, board, state) {
    const turn = ++this.#turn;
    const sides = await Promise.all(chooseSides(board, state).map((side) => Scored.of(...side)));
    const [left, right] = sides;
    const cause = await chosenCause(left, state);
    const orders = [cause && "cause", left !== right && "disagreement", "worst", "name"].filter(Boolean);
    const order = orders.includes(state.order) ? state.order : orders[0];
    const images = orderedImages(sides, cause, order, state.find ?? "");
    const name = sides.some((side) => side.places.has(state.image)) ? state.image : images[0]?.name;
    const usual = ({ model }) => (model.cutoff === null ? -Infinity : roundedScore(model.cutoff));
    const least = (side) =>
      Number.isFinite(parseFloat(state.score)) ? parseFloat(state.score) : usual(side);
    const blamed = (side) => (side.model === left.model ? cause?.images.get(name) : null);
    const shown = sides.map((side) =>
      side.places.has(name) ? shapesToShow(side, name, least(side), blamed(side)) : null,
    );
    const some = shown.find(Boolean);
    let photo = some && (await photoOf(board, name, some.file));
    if (turn !== this.#turn) return;

    if (this.element.parentElement !== place) place.append(this.element);
    const isNew = board !== this.board || name !== this.name || Boolean(photo) !== this.hasPhoto;
    Object.assign(this, { board, sides, images, name, hasPhoto: Boolean(photo) });
    if (photo) {
      // Coordinates are in the size that the ground truth states, or else in the unit square or the photograph's pixels.
      const [width, height] = some.size ?? (left.shapes.scale >= 512 ? [1, 1] : [photo.width, photo.height]);
      photo = { ...photo, width, height };
    }
    this.panels.forEach((panel, at) => {
      const { model, protocol } = sides[at];
      setOptions(
        panel.modelChoice,
        board.models.map((each) => each.name),
        model.name,
      );
      setOptions(panel.protocolChoice, Object.keys(model.protocols), protocol);
      panel.show(
        sides[at],
        name,
        shown[at],
        photo,
        name === undefined ? "No image to show." : "The page leaves this image out for this model.",
      );
    });
    const shapes = shown.filter(Boolean).flatMap(({ gt, pred }) => [...gt, ...pred]);
    if (isNew || !this.camera.steered) {
      const whole = photo ? [0, 0, photo.width, photo.height] : frameAround(shapes, left.shapes.scale);
      const blamedOnes = left.model.kind === "text" ? shapes.filter((shape) => shape.blamed) : [];
      const focus = blamedOnes.length
        ? blamedOnes.flatMap(withNeighbours)
        : shapes.filter((shape) => shape.weight && !photo);
      this.camera.frame(whole, focus.length ? frameAround(focus, left.shapes.scale) : whole);
    }
    this.#showCause(cause, state);
    this.#showList(cause, order, orders, state);
    this.#showKey(shapes, least(left), state);
    const shared = left.names.filter((each) => right.places.has(each)).length;
    refill(this.part(".left-out"), whatIsLeftOut(board, sides, shared));
  }

  #showCause(cause, state) {
    const banner = this.part(".cause");
    banner.hidden = !cause;
    if (!cause) return;
    const { account } = cause;
    const which =
      cause.kept < cause.of
        ? `${cause.kept} of its ${counted(cause.of, "image")}`
        : `Its ${counted(cause.of, "image")}`;
    refill(
      banner,
      html("b", {}, cause.name),
      ` ${signed(cause.amount)} points ${account.b ? `from ${accountKey(account)}` : "if repaired"}. ${cause.about} ${which}, with other shapes faded.`,
      html(
        "a",
        { href: address({ board: this.board.key, tab: "audit", model: state.model }) },
        "Back to the audit",
      ),
      html("a", { href: address({ ...state, audit: null, cause: null, order: null }) }, "All images"),
    );
  }

  #showList(cause, order, orders, state) {
    const { images, name } = this;
    const choice = this.part("[name=order]");
    for (const option of choice.options) option.hidden = option.disabled = !orders.includes(option.value);
    choice.value = order;
    const find = this.part("[name=find]");
    if (find !== document.activeElement) find.value = state.find ?? "";

    const place = images.findIndex((image) => image.name === name);
    showImageList(this.part(".images"), images, place, order === "cause" && cause, state);
    refill(
      this.part(".image-name"),
      name,
      place >= 0 && html("small", {}, ` ${place + 1} of ${images.length.toLocaleString("en")}`),
    );
  }

  #showKey(shapes, least, state) {
    const hidden = (state.hide ?? "").split(",");
    for (const box of this.element.querySelectorAll("[name=hide]")) {
      box.checked = !hidden.includes(box.value);
      this.element.classList.toggle(`hide-${box.value}`, !box.checked);
    }
    this.part(".centres-key").hidden = !this.sides.some((side) => side.firstCentre);
    const present = new Set(shapes.map((shape) => shape.outcome));
    const outcomes = [...OUTCOMES.slice(2), ...OUTCOMES.slice(0, 2)].filter((outcome) =>
      present.has(outcome),
    );
    refill(
      this.part(".legend"),
      outcomes.map((outcome) => html("li", {}, outcomeOf({ outcome }))),
    );

    const [low, high] = [Math.min, Math.max].map((pick) => {
      const ends = this.sides.map(
        ({ shapes }) => shapes.pred.score?.length && shapes.pred.score.reduce((a, b) => pick(a, b)),
      );
      return pick(...ends.map((end) => end || 0)) / MILLE;
    });
    this.part(".score-key").hidden = low === high;
    Object.assign(this.part("[name=score]"), {
      min: low,
      max: high,
      step: 1 / MILLE,
      value: Math.max(least, low),
    });
    this.part(".score-key output").value = Math.max(least, low).toFixed(3);
  }

  #changed({ name, value, files }) {
    const [left, right] = this.sides;
    if (name === "photos") {
      chooseFolder(this.board, files);
      this.show(this.element.parentElement, this.board, readState());
    } else if (name === "hide") {
      const unticked = [...this.element.querySelectorAll("[name=hide]:not(:checked)")].map(
        (box) => box.value,
      );
      changeState({ hide: unticked.join(",") || null }, { replace: true });
    } else if (name === "score") changeState({ score: value }, { replace: true });
    else if (name === "find") changeState({ find: value || null, image: null }, { replace: true });
    else if (name === "order") changeState({ order: value, image: null });
    else {
      // A change on one side leaves the other side and the image as they are.
      const now = {
        model: left.model.name,
        protocol: left.protocol,
        model2: right.model.name,
        protocol2: right.protocol,
      };
      changeState({ ...now, image: this.name, [name]: value });
    }
  }

  #zoomTo(shape) {
    if (shape?.points.length)
      this.camera.steer(frameAround(withNeighbours(shape), this.sides[0].shapes.scale));
  }

  #step(by) {
    const image = this.images[this.images.findIndex(({ name }) => name === this.name) + by];
    if (image) changeState({ image: image.name }, { replace: true });
  }
}
