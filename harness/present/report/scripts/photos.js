// An image's photograph: from a folder that the reader has chosen, which stays in the browser, or from the page.

const PICTURE = /\.(jpe?g|png|gif|bmp|webp|tiff?)$/i;
// The same rule as in photos.py.
const photoKey = (name) => name.replace(PICTURE, "").replaceAll("\\", "/").toLowerCase().replace(/^0+/, "");
const lastPart = (name) => name.split(/[/\\]/).at(-1);

const fileIn = (folder, fileName) =>
  folder?.files.get(photoKey(fileName)) ?? folder?.files.get(photoKey(lastPart(fileName)));

function chooseFolder(board, chosen, scored) {
  const pictures = [...chosen].filter(({ name }) => PICTURE.test(name));
  const files = new Map();
  for (const file of pictures) {
    const parts = file.webkitRelativePath.split("/");
    for (const key of range(1, parts.length).map((first) => photoKey(parts.slice(first).join("/"))))
      files.set(key, files.has(key) ? null : file);
  }
  const wanted = scored.names.map((name) => scored.fileOf(name));
  const found = wanted.filter((name) => fileIn({ files }, name)).length;
  let told = `The folder has a photograph for ${whole(found)} of ${counted(wanted.length, "image")}.`;
  if (!pictures.length) told = "The folder holds no pictures.";
  else if (!found)
    told = `No photograph in the folder fits an image. Each image needs one file of its name, such as “${wanted[0]}”; the folder has names such as “${pictures[0].name}”.`;
  board.folder = { files, told };
}

/** A picture's size as a browser shows it and as its pixels are stored. An EXIF rotation makes the two differ. */
async function sizesOf(href) {
  const picture = html("img", { src: href, class: "measured" });
  await picture.decode();
  const upright = [picture.naturalWidth, picture.naturalHeight];
  picture.classList.add("as-stored");
  document.body.append(picture);
  const isTurned = picture.offsetWidth !== upright[0];
  picture.remove();
  return { upright, isTurned };
}

/** Whether the labels were made on the stored pixels: the stated size shows it, or else where the shapes lie. */
function isLabelledUnturned([width, height], { size, gt }) {
  if (size) return size[0] !== size[1] && size[0] > size[1] !== width > height;
  const [, , right, bottom] = boundsOf(gt.flatMap((shape) => shape.points));
  const fits = (across, down) => right <= 1.02 * across && bottom <= 1.02 * down;
  return fits(height, width) && !fits(width, height);
}

/** The `photo` to draw, in the units of the image's shapes, and a `remark` if something is amiss. */
async function photoOf(board, scored, name, image) {
  const file = fileIn(board.folder, scored.fileOf(name));
  if (file) file.href ??= URL.createObjectURL(file);
  const [, across, down, embedded] = board.photos.find(([id]) => id === name) ?? [];
  const href = file?.href ?? embedded;
  if (!href) return {};
  const sizes = await sizesOf(href).catch(() => null);
  if (!sizes) return { remark: `This browser cannot read “${file?.name ?? name}”.` };

  const upright = file ? sizes.upright : [across, down];
  const asStored = sizes.isTurned && isLabelledUnturned(upright, image);
  const own = asStored ? upright.toReversed() : upright;
  // Coordinates are in the size that the ground truth states, or else in the unit square or the photograph's pixels.
  const [width, height] = image.size ?? (scored.shapes.scale >= 512 ? [1, 1] : own);
  const isStretched = image.size && Math.abs(Math.log((width / height) * (own[1] / own[0]))) > 0.02;
  return {
    photo: { href, width, height, asStored },
    remark:
      isStretched &&
      `The photograph is ${own.join(" × ")}, and is stretched to the ${width} × ${height} that the ground truth states.`,
  };
}
