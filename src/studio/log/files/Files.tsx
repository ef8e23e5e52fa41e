export function FilesButtons() {
  return null;
}

export function FilesResult() {
  return null;
}
