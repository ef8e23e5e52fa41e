export function ImportButtons() {
  return null;
}

export function ImportResult() {
  return null;
}
