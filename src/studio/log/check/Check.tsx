export function CheckButtons() {
  return null;
}

export function CheckResult() {
  return null;
}
