// An image's photograph: from a folder that the reader has chosen, which stays in the browser, or from the page.

const PICTURE = /\.(jpe?g|png|gif|bmp|webp|tiff?)$/i;
// The same rule as in photos.py.
const photoKey = (name) => name.replace(PICTURE, "").replaceAll("\\", "/").toLowerCase().replace(/^0+/, "");

function chooseFolder(board, files) {
  board.folder = new Map();
  for (const file of [...files].filter(({ name }) => PICTURE.test(name))) {
    const parts = file.webkitRelativePath.split("/");
    for (const key of range(1, parts.length).map((first) => photoKey(parts.slice(first).join("/")))) {
      board.folder.set(key, board.folder.has(key) ? null : file);
    }
  }
}

async function photoOf(board, name, fileName) {
  const file =
    board.folder?.get(photoKey(fileName)) ?? board.folder?.get(photoKey(fileName).split("/").at(-1));
  const bitmap = file && (await createImageBitmap(file).catch(() => null));
  if (bitmap) {
    const { width, height } = bitmap;
    bitmap.close();
    if (board.lastFile !== file) {
      URL.revokeObjectURL(board.lastAddress);
      Object.assign(board, { lastFile: file, lastAddress: URL.createObjectURL(file) });
    }
    return { width, height, href: board.lastAddress };
  }
  const [, width, height, href] = board.photos.find(([image]) => image === name) ?? [];
  return href ? { width, height, href } : null;
}
