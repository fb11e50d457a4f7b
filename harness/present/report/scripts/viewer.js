// The Images tab: a list of images, and one of them under two protocols or from two models.

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", "+": "in", "=": "in", "-": "out", 0: "fit" };
const KEYS_IN_THE_LIST = { ArrowUp: "previous", ArrowDown: "next" };

const withRelatives = (shape) => [shape, ...relatives(shape)];

class Viewer {
  #turn = 0;
  #actions = {
    previous: () => this.#step(-1),
    next: () => this.#step(1),
    in: () => this.camera.zoom(1.6),
    out: () => this.camera.zoom(1 / 1.6),
    fit: () => this.camera.steer(this.camera.whole),
  };

  constructor() {
    this.element = document.importNode(document.getElementById("viewer").content.firstElementChild, true);
    this.panels = [...this.element.querySelectorAll(".panel")].map(
      (panel) => new Panel(panel, this.part(".tooltip")),
    );
    this.camera = new Camera(
      this.panels.map((panel) => panel.canvas),
      (at, ...view) => this.panels[at].showLabels(...view),
    );
    this.element.addEventListener("input", ({ target }) => this.#changed(target));
    this.element.addEventListener("click", ({ target }) => {
      if (target.matches("button")) this.#actions[target.name]();
      // A slider that kept the focus after a drag would take the arrow keys.
      else if (target.type === "range") target.blur();
      else this.#zoomTo(target.closest("tr")?.shape);
    });
    document.addEventListener("keydown", (event) => this.element.offsetParent && this.#pressed(event));
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  async show(place, board, state) {
    const turn = ++this.#turn;
    const scored = await Promise.all(chooseSides(board, state).map((side) => Scored.of(...side)));
    const cause = await chosenCause(scored[0], state);
    if (turn !== this.#turn) return;
    const sides = chosenSides(scored, cause, state);
    const filter = new Filter(sides, state);
    const orders = [cause && "cause", scored[0] !== scored[1] && "disagreement", "worst", "name"].filter(
      Boolean,
    );
    const order = orders.includes(state.order) ? state.order : orders[0];
    const images = orderedImages(sides, filter, order, state.pinned);
    const name = state.image ?? images[0]?.name;
    const shown = sides.map((side) => (side.holds(name) ? side.image(name, filter) : null));
    const held = shown.findIndex(Boolean);
    const { photo, remark } = held < 0 ? {} : await photoOf(board, scored[held], name, shown[held]);
    if (turn !== this.#turn) return;

    if (this.element.parentElement !== place) place.append(this.element);
    const isNew = board !== this.board || name !== this.name || photo?.href !== this.photo?.href;
    Object.assign(this, { board, scored, images, name, order, photo });
    const absence = whyAbsent(scored[0], name);
    if (held < 0 && state.image !== undefined) sayLacking(absence);
    this.panels.forEach((panel, at) => panel.show(board, sides[at], name, shown[at], photo, absence));
    const shapes = shown.filter(Boolean).flatMap(({ gt, pred }) => [...gt, ...pred]);
    if (isNew || !this.camera.steered) this.#frame(shapes, shown[held]?.size, cause);
    else this.camera.steer(this.camera.box);
    this.#showCause(cause, state);
    this.#showFilter(filter, orders, state);
    this.#showList(sides, filter, state);
    this.#showKey(shapes, state);
    refill(this.part(".photo-note"), [board.folder?.told, remark].filter(Boolean).join(" "));
    refill(this.part(".left-out"), whatIsLeftOut(board, scored));
  }

  #frame(shapes, statedSize, cause) {
    const [{ model, shapes: table }, { photo }] = [this.scored[0], this];
    const size = photo ? [photo.width, photo.height] : model.kind === "objects" && statedSize;
    const whole = size ? [0, 0, ...size] : frameAround(shapes, table.scale);
    const picked = cause && model.kind === "text" ? shapes.filter((shape) => shape.picked) : [];
    const focus = picked.length
      ? picked.flatMap(withRelatives)
      : shapes.filter((shape) => (shape.weight || shape.picked) && !size);
    this.camera.frame(whole, focus.length ? frameAround(focus, table.scale) : whole);
  }

  #showCause(cause, state) {
    const banner = this.part(".cause");
    banner.hidden = !cause;
    if (!cause) return;
    const { size } = cause.images;
    const which = `${size < cause.of ? `${size} of its` : "Its"} ${counted(cause.of, "image")}`;
    const tab = state.from === "classes" ? state.from : "audit";
    const everything = { ...state, ...NO_CAUSE, order: null, pinned: null };
    refill(
      banner,
      html("b", {}, cause.name),
      ` ${cause.about} ${which}, with other shapes faded.`,
      html("a", { href: address({ ...everything, image: null, tab }) }, `Back to the ${tab}`),
      html("a", { href: address(everything) }, "All images"),
    );
  }

  #showFilter(filter, orders, state) {
    const choice = this.part("[name=order]");
    for (const option of choice.options) option.hidden = option.disabled = !orders.includes(option.value);
    choice.value = this.order;
    setOptions(this.part("[name=class]"), filter.classes, filter.label, "Any class").hidden =
      !filter.classes.length;
    setOptions(this.part("[name=group]"), filter.groups, filter.group, "Any group").hidden =
      !filter.groups.length;
    setOptions(this.part("[name=outcome]"), filter.outcomes, filter.outcome, "Any outcome");
    const find = this.part("[name=find]");
    find.placeholder = `Find an image or ${filter.classes.length ? "class" : "text"}`;
    if (find.value !== (state.find ?? "")) find.value = state.find ?? "";
  }

  #showList(sides, filter, state) {
    const { images, name } = this;
    const place = images.findIndex((image) => image.name === name);
    showImageList(this.part(".images"), images, place, this.order === "cause" && sides[0].cause, state);
    const isPartial = this.scored.some(({ model }) => model.images.kept < model.images.of);
    const count = images.length ? counted(images.length, "image") : "No images";
    const found = (filter.isSet || !images.length) && `${count}${isPartial ? " of those in the page" : ""}.`;
    refill(this.part(".found"), [found, whyNotListed(sides, filter, images)].filter(Boolean).join(" "));
    refill(
      this.part(".image-name"),
      name,
      place >= 0 && html("small", {}, ` ${whole(place + 1)} of ${whole(images.length)}`),
    );
  }

  #showKey(shapes, state) {
    const hidden = (state.hide ?? "").split(",");
    for (const box of this.element.querySelectorAll("[name=hide]")) {
      box.checked = !hidden.includes(box.value);
      this.element.classList.toggle(`hide-${box.value}`, !box.checked);
    }
    this.part(".centres-key").hidden = !this.scored.some((each) => each.firstCentre);
    const present = new Set(shapes.map((shape) => shape.outcome));
    refill(
      this.part(".legend"),
      OUTCOME_ORDER.map((outcome) => present.has(outcome) && html("li", {}, outcomeOf({ outcome }))),
    );
  }

  #changed({ name, value, files }) {
    const [left, right] = this.scored;
    const step = (changes) => changeState(changes, { replace: true });
    const anew = { image: null, pinned: null };
    if (name === "photos") {
      chooseFolder(this.board, files, left);
      showAddress();
    } else if (name === "hide") {
      const unticked = [...this.element.querySelectorAll("[name=hide]:not(:checked)")];
      step({ hide: unticked.map((box) => box.value).join(",") || null });
    } else if (name.startsWith("score"))
      step({ [left.model === right.model ? "score" : name]: value, image: this.name });
    else if (name === "find") step({ find: value || null, ...anew });
    else if (["order", "group", "class", "outcome"].includes(name))
      changeState({ [name]: value || null, ...anew });
    else this.#changeSide(name, value);
  }

  /** The list starts again from its top. An image that the reader has chosen stays in view, at the head of it. */
  #changeSide(name, value) {
    const state = readState();
    const changes = {
      model: () => changeOfModel(this.board, state, value),
      model2: () => ({ model2: value, protocol2: null, score2: null }),
    }[name]?.() ?? { [name]: value };
    const keepsOrder = this.order === "name" || (this.order === "cause" && name !== "model");
    changeState({ ...changes, pinned: keepsOrder ? null : state.image });
  }

  #pressed(event) {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target.matches("[type=search], [type=range]"))
      return;
    if (key === "Enter") return this.#zoomTo(target.shape);
    // A dropdown keeps ↑, ↓ and typed letters.
    if (target.matches("select") && !key.startsWith("Arrow")) return;
    const action = KEYS[key] ?? (target.closest(".images") && KEYS_IN_THE_LIST[key]);
    if (!action) return;
    event.preventDefault();
    this.#actions[action]();
  }

  #zoomTo(shape) {
    if (shape?.points.length)
      this.camera.steer(frameAround(withRelatives(shape), this.scored[0].shapes.scale));
  }

  #step(by) {
    const now = readState().image ?? this.name;
    const image = this.images[this.images.findIndex(({ name }) => name === now) + by];
    if (image) changeState({ image: image.name }, { replace: true });
  }
}

function whyAbsent({ shapes, model, places }, name) {
  if (name === undefined) return "No image to show.";
  if (places.has(name) || shapes.all?.names.includes(name))
    return `“${name}” was scored, but the page had no room for it with this model.`;
  const isSure = shapes.all || model.images.kept === model.images.of;
  return `This page has no image “${name}”.${isSure ? "" : " It had no room for all of them."}`;
}
